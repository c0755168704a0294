const suiteOf = path => (/\.lab\.test\.tsx?$/.test(path) ? 'lab' : 'unit');

// Keeps the tests of one suite, whichever paths Jest was asked for.
module.exports = paths => ({
  filtered: paths.filter(path => suiteOf(path) === process.env.TEST_SUITE),
});
