module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    // A kind's reader and the type of its objects share a name. The compiler catches real clashes.
    '@typescript-eslint/no-redeclare': 'off',
  },
});
