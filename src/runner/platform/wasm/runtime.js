// An Emscripten library that hands our hosts the parts of the runtime that they use.
// -sEXPORTED_RUNTIME_METHODS is left to the user, because only the last one of a link counts.

addToLibrary({
  $twintickInputs__deps: ['$FS', '$ENV'],
  $twintickInputs__postset: "Module['FS'] = FS; Module['ENV'] = ENV;",
  $twintickInputs: 'undefined',

  $twintickProgram__deps: ['$twintickInputs'],
  $twintickProgram__postset: "Module['callMain'] = callMain;",
  $twintickProgram: 'undefined',
});
