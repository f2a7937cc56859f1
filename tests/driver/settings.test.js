// How twintick.toml is read. base.test.js measures with one.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { coreDirectory } from '../../shell/builders/index.js';
import { loadCore } from '../../shell/load-core.js';
import { parseWithSettings } from '../../shell/settings/index.js';
import { scratch } from '../support/scratch.js';

const core = await loadCore(await coreDirectory({ log: console.error }));

function parse(text, ...args) {
  process.chdir(scratch({ 'twintick.toml': text }));
  return parseWithSettings(core, args);
}

const SETTINGS = `# A team's gate
sources = ["a.cpp", "b.cpp"]
flags = ["-O2"]
targets = ["native", "node"]
rounds = 1_0
counters = true
margin = 2.5
fail-on = "checksum,removed"
quick = true

[margins]
'^io/\\d+' = 10
`;

test('keys are options, each for the commands that have it', () => {
  for (const text of [SETTINGS, `\ufeff${SETTINGS.replaceAll('\n', '\r\n')}`]) {
    const { inputs, compiler_flags, targets, plan } = parse(text, 'compare', '--base=main');
    assert.deepEqual(
      [inputs, compiler_flags, targets],
      [['a.cpp', 'b.cpp'], ['-O2'], ['native', 'node']],
    );
    assert.deepEqual([plan.rounds, plan.margin, plan.procedure.counters], [10, 0.025, true]);
    assert.deepEqual(plan.policy.fail_on, ['checksum', 'removed']);
    assert.deepEqual(plan.policy.margins, [{ pattern: '^io/\\d+', margin: 0.1 }]);
    assert.equal(plan.procedure.quick, false);
  }
  assert.equal(parse(SETTINGS, 'run').plan.procedure.quick, true);
});

test('the command line replaces a key, and does not add to it', () => {
  const args = ['run', 'c.cpp', '--targets=bun', '--rounds=3', '--counters=false', '--', '-O1'];
  const { inputs, compiler_flags, targets, plan } = parse(SETTINGS, ...args);
  assert.deepEqual([inputs, compiler_flags, targets], [['c.cpp'], ['-O1'], ['bun']]);
  assert.deepEqual([plan.rounds, plan.procedure.counters], [3, false]);
  assert.equal(parse('base = "main"', 'compare', 'old.cpp', 'new.cpp').base, '');
});

test('--allow wins over --fail-on, but a reason that is typed wins over the file', () => {
  const planOf = (text, ...args) => parse(text, 'compare', 'old.cpp', 'new.cpp', ...args).plan;
  const file = 'allow = ["removed", "empty"]\naccept = ["^a"]';
  assert.deepEqual(planOf(file).policy.accept, ['^a']);
  assert.deepEqual(planOf(file, '--fail-on=all').policy.allow, ['removed', 'empty']);
  assert.deepEqual(planOf(file, '--fail-on=removed').policy.allow, ['empty']);
  assert.equal(planOf('fail-on = ["all"]').procedure.allocations, true);
  assert.equal(planOf('fail-on = ["all"]', '--allow=allocations').procedure.allocations, false);
});

test("paths in the file are relative to it, and the command line's to the working folder", () => {
  const top = scratch({
    'ci/gate.toml': 'sources = ["a.cpp"]\nflags = ["-I", "inc"]\nout = "r.json"',
  });
  const pathsOf = (...args) => {
    process.chdir(top);
    const { inputs, compiler_flags, out } = parseWithSettings(core, [
      'run',
      '--config=ci/gate.toml',
      ...args,
    ]);
    const paths = [inputs[0], compiler_flags.join('').slice(2), out];
    return paths.map((each) => path.relative(top, each));
  };
  assert.deepEqual(pathsOf(), ['ci/a.cpp', 'ci/inc', 'ci/r.json']);
  assert.deepEqual(pathsOf('b.cpp'), ['b.cpp', 'ci/inc', 'ci/r.json']);
  assert.deepEqual(pathsOf('--out=s.json', '--', '-Imine'), ['ci/a.cpp', 'mine', 's.json']);
});

test('so are the paths in a build', () => {
  const top = scratch({ 'ci/gate.toml': 'build = ["a=-Iinc EMSDK=sdk CXX=g++ REV=a/b", "b="]' });
  process.chdir(top);
  const { builds } = parseWithSettings(core, ['run', 'a.cpp', '--config=ci/gate.toml']);
  assert.deepEqual(builds, [`a=-I${top}/ci/inc EMSDK=${top}/ci/sdk CXX=g++ REV=a/b`, 'b=']);
});

test('the file is found from a subfolder and in any case, but not beyond the repository', () => {
  const top = scratch({ 'Twintick.toml': 'sources = ["a.cpp"]', 'b/c/x': '', 'other/.git': '' });
  const from = (folder, ...args) => {
    process.chdir(path.join(top, folder));
    return [parseWithSettings(core, ['run', ...args]).inputs, path.relative(top, '')];
  };
  assert.deepEqual(from(''), [['a.cpp'], '']);
  assert.deepEqual(from('b/c'), [['a.cpp'], '']);
  assert.deepEqual(from('b/c', 'd.cpp'), [['d.cpp'], 'b/c']);
  assert.deepEqual(from('other'), [[], 'other']);
  fs.chmodSync(top, 0o777);
  assert.deepEqual(from('b'), [[], 'b']);
});

test('sources may be patterns, and a name that looks like one is still a name', () => {
  const files = { 'b/y.cpp': '', 'b/x.cpp': '', 'b/c/z.cpp': '', 'b/x.h': '', '[a].cpp': '' };
  const text = 'sources = ["[a].cpp", "b/y.cpp", "b/**/*.cpp"]';
  process.chdir(scratch({ ...files, 'twintick.toml': text }));
  const { inputs } = parseWithSettings(core, ['run']);
  assert.deepEqual(inputs, ['[a].cpp', 'b/y.cpp', 'b/c/z.cpp', 'b/x.cpp']);
  assert.deepEqual(parseWithSettings(core, ['run', 'c.cpp']).inputs, ['c.cpp']);
});

test('an entry may hold several flags, and a definition may have its -D', () => {
  const flags = ['-DX -DY=3', '-I inc', '-DA=b c', '-DT="a -b"', '-Imy dir', '-O1 -D Z'];
  const define = ['-DX=OFF', '-D Y=1 -DZ=2', 'FLAGS=-O1 -g'];
  const text = `flags = ${JSON.stringify(flags)}\ndefine = ${JSON.stringify(define)}`;
  const { compiler_flags, definitions } = parse(text, 'run', 'a.cpp');
  assert.equal(compiler_flags.join('|'), '-DX|-DY=3|-I|inc|-DA=b c|-DT="a -b"|-Imy dir|-O1|-DZ');
  assert.deepEqual(definitions, ['X=OFF', 'Y=1', 'Z=2', 'FLAGS=-O1 -g']);
});

test('keys that the inputs have no use for are left out', () => {
  const { compiler_flags, targets, plan } = parse(SETTINGS, 'compare', 'a.json', 'b.json');
  assert.deepEqual([compiler_flags, targets, plan.rounds, plan.margin], [[], [], null, 0.025]);
  assert.deepEqual(parse('flags = ["-O1"]', 'run').compiler_flags, []);
});

test("the core has no classic procedure for a user's suite with a built-in one's name", () => {
  const caller = { kind: 'wasm', name: 'bench.js', suites: ['bits'] };
  assert.throws(() => core.parse(caller, ['bits', 'classic']), /only the built-in suites have/);
});

test('a mistake is refused with its line, whichever command reads it', () => {
  for (const [text, cause] of [
    ['\nround = 3', /toml:2: unknown key 'round'; did you mean rounds/],
    ['fail_on = ["all"]', /toml:1: .*did you mean fail-on/],
    ['"" = 1', /toml:1: unknown key ''/],
    ['[run]\nrounds = 3', /toml:1: unknown key 'run'/],
    ['rounds = "3"', /toml:1: rounds must be a number/],
    ['rounds = 0', /toml:1: rounds: '0' is not a whole number/],
    ['margin = nan', /toml:1: margin: 'NaN' is not a number/],
    ['counters = "yes"', /toml:1: counters must be true or false/],
    ['filter = ["a"]', /toml:1: filter must be a text/],
    ['flags = "-O2 -g"', /toml:1: flags must be a list/],
    ['sources = [\n"a.cpp",\n3]', /toml:3: sources must be a list/],
    ['fail-on = ["typo"]', /toml:1: fail-on: 'typo' is not one of/],
    ['accept = ["("]', /toml:1: accept: .*parentheses/],
    ['sources = [\n"b/*.cpp"]', /toml:2: sources: no file matches b\/\*\.cpp/],
    ['margins = 3', /toml:1: \[margins\] is a table/],
    ['[margins]\n"(" = 3', /toml:2: .*parentheses/],
    ['[margins]\na = -1', /toml:2: .*not a number from 0/],
    ['[margins]\na = 1\nrounds = 3', /toml:3: rounds is in \[margins\]/],
    ['rounds = 3\nrounds = 4', /toml:2: not valid TOML/],
  ]) {
    assert.throws(() => parse(text, 'run', '--rounds=1'), cause);
  }
  assert.throws(() => parse('', 'run', '--config=none.toml'), /none.toml: cannot read it/);
});
