// Ends the process where twintick cannot work. Import it first: other modules need what it checks.

/** @param {string} message */
function refuse(message) {
  console.error(message);
  process.exit(2);
}

if (process.platform === 'win32') {
  refuse('twintick does not run on Windows itself; use it inside WSL (wsl --install)');
}
if (parseInt(process.versions.node) < 20) {
  refuse(`Node: version ${process.versions.node} is too old; install 20 or later`);
}
