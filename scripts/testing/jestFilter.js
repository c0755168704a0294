const { TEST_SUITE, TEST_SHARE } = process.env;

const suiteOf = path => (/\.lab\.test\.tsx?$/.test(path) ? 'lab' : 'unit');
// A light lab test starts no backend.
const shareOf = path => (/backend[^/]*\/src\//.test(path) ? 'heavy' : 'light');

// Keeps the tests of one suite, or of one share of it, whichever paths Jest was asked for.
module.exports = paths => ({
  filtered: paths.filter(
    path =>
      suiteOf(path) === TEST_SUITE &&
      (!TEST_SHARE || shareOf(path) === TEST_SHARE),
  ),
});
