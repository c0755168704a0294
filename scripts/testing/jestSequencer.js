const { default: Sequencer } = require('@jest/test-sequencer');

const startsBackend = ({ path }) => /backend[^/]*\/src\//.test(path);

/** The lab tests that start no backend go first, since they leave the most room for the browser tests beside them. */
module.exports = class extends Sequencer {
  sort(tests) {
    return super
      .sort(tests)
      .sort((a, b) => startsBackend(a) - startsBackend(b));
  }
};
