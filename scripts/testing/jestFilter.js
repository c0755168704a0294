// Keeps the tests of one suite, whichever paths Jest was asked for.
module.exports = paths => ({
  filtered: paths.filter(
    path =>
      /\.lab\.test\.tsx?$/.test(path) === (process.env.TEST_SUITE === 'lab'),
  ),
});
