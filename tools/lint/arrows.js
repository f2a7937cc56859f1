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
    messages: {
      refused: "This folder may not import '{{name}}'; see docs/architecture.md.",
      disordered: "'{{name}}' has to come before '{{part}}' in the order in eslint.config.js.",
    },
  },
  create(context) {
    const [{ folders, packages = false, node = false, order }] = context.options;
    const partsOf = (/** @type {string} */ name) =>
      path
        .relative(context.cwd, path.resolve(path.dirname(context.filename), name))
        .split(path.sep);
    const [folder, part] = partsOf(context.filename);

    /** @param {string} name */
    function allowed(name) {
      if (!name.startsWith('.'))
        return isBuiltin(name) ? node : (packages.includes?.(name) ?? packages);
      return folders.includes(partsOf(name)[0]);
    }

    /**
     * A part that the order lacks can neither import another nor be imported.
     * @param {string} name
     */
    function isInOrder(name) {
      if (!order || !name.startsWith('.')) return true;
      const [otherFolder, other] = partsOf(name);
      if (otherFolder !== folder || other === part) return true;
      return order.includes(other) && order.indexOf(other) < order.indexOf(part);
    }

    /**
     * @param {unknown} name
     * @param {{loc?: import('eslint').AST.SourceLocation | null}} node
     */
    function check(name, { loc }) {
      if (!loc || typeof name !== 'string') return;
      if (!allowed(name)) context.report({ loc, messageId: 'refused', data: { name } });
      else if (!isInOrder(name))
        context.report({ loc, messageId: 'disordered', data: { name, part } });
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
