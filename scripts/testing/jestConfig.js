const backstageConfig = require('@backstage/cli/config/jest');

const COMMON_JS = String.raw`/node_modules/.*\.cjs(\.js)?$`;

/** Backstage's, without transforming the dependencies that run as they are. */
module.exports = async () => {
  const config = await backstageConfig;
  for (const project of config.projects) {
    // Only the browser's packages need their dependencies turned into CommonJS.
    const isForBrowser = project.testEnvironment.includes('jsdom');
    project.transformIgnorePatterns.push(
      isForBrowser ? COMMON_JS : '/node_modules/',
    );
  }
  return config;
};
