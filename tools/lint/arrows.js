// An ESLint rule for what a folder may import. The stock rule sees neither `import()` nor the
// imports of types, which stand in comments.

import { isBuiltin } from 'node:module';
import path from 'node:path';

const TYPE_IMPORT = /(?:@import\b[^']*|\bimport\()'([^']+)'/g;

/** @type {import('eslint').Rule.RuleModule} */
export const arrows = {
  meta: {
    type: 'problem',
    schema: [{ type: 'object', required: ['folders'] }],
    messages: { refused: "This folder may not import '{{name}}'; see docs/architecture.md." },
  },
  create(context) {
    const [{ folders, packages = false, node = false }] = context.options;

    /** @param {string} name */
    function allowed(name) {
      if (!name.startsWith('.')) return isBuiltin(name) ? node : packages;
      const file = path.resolve(path.dirname(context.filename), name);
      return folders.includes(path.relative(context.cwd, file).split(path.sep)[0]);
    }

    /**
     * @param {unknown} name
     * @param {{loc?: import('eslint').AST.SourceLocation | null}} node
     */
    function check(name, { loc }) {
      if (!loc || typeof name !== 'string' || allowed(name)) return;
      context.report({ loc, messageId: 'refused', data: { name } });
    }

    return {
      'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': (
        /** @type {any} */ each,
      ) => check(each.source?.value, each),
      Program() {
        for (const comment of context.sourceCode.getAllComments()) {
          for (const [, name] of comment.value.matchAll(TYPE_IMPORT)) check(name, comment);
        }
      },
    };
  },
};
