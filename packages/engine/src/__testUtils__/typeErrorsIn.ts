import { join } from 'node:path';
import ts from 'typescript';

/** What the compiler says of each piece of source, as if it were a file directly in `src`. */
export function typeErrorsIn(sources: Record<string, string>) {
  const pathOf = name => join(__dirname, '..', `${name}.ts`);
  const files = new Map(
    Object.entries(sources).map(([name, text]) => [pathOf(name), text]),
  );
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    lib: ['lib.es2023.d.ts'],
    target: ts.ScriptTarget.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Node10,
  };
  const program = ts.createProgram([...files.keys()], options, {
    ...ts.createCompilerHost(options),
    getSourceFile(path, version) {
      const text = files.get(path) ?? ts.sys.readFile(path);
      return text === undefined
        ? text
        : ts.createSourceFile(path, text, version);
    },
  });
  return Object.fromEntries(
    Object.keys(sources).map(name => [
      name,
      ts
        .getPreEmitDiagnostics(program, program.getSourceFile(pathOf(name)))
        .map(({ messageText }) =>
          ts.flattenDiagnosticMessageText(messageText, ' '),
        ),
    ]),
  );
}
