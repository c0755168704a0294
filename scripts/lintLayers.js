const exempt = ['*.test.*', '**/__testUtils__/**', 'src/setupTests.*'];

const filesOf = folder =>
  folder === '.' ? 'src/*' : `src/${folder.replace(/(?<!\/\*\*)$/, '/*')}`;

/**
 * ESLint overrides that let a package's source import only from its own folder and those listed before it.
 *
 * `folders` are relative to `src`, from the bottom up. `a` is the files directly in that folder, `a/**` includes its
 * subfolders as one layer, and `.` is the files directly in `src`. Source in any other folder is an error.
 */
module.exports = (packageDir, folders) => {
  const layers = folders.map(filesOf);
  const zones = layers.slice(0, -1).map((target, index) => ({
    target,
    from: layers.slice(index + 1),
    message: `Imports point down: ${folders[index]} may import only the folders before it in .eslintrc.js.`,
  }));
  return [
    {
      files: ['src/**/*.{ts,tsx}'],
      excludedFiles: exempt,
      settings: {
        'import/resolver': { node: { extensions: ['.ts', '.tsx'] } },
      },
      rules: zones.length
        ? {
            'import/no-restricted-paths': [
              'error',
              { basePath: packageDir, zones },
            ],
          }
        : {},
    },
    {
      files: ['src/**/*.{ts,tsx}'],
      excludedFiles: [...exempt, ...layers],
      rules: {
        'no-restricted-syntax': [
          'error',
          {
            selector: 'Program',
            message: 'Add this folder to the layers in .eslintrc.js.',
          },
        ],
      },
    },
  ];
};
