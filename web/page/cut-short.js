// The first script of a page. The page's own is the last, so a file that was cut short lacks that.

addEventListener('DOMContentLoaded', () => {
  if (document.getElementById('message')) return;
  const message = document.createElement('p');
  message.id = 'message';
  message.className = 'unbuilt';
  message.setAttribute('role', 'alert');
  message.textContent =
    'This page could not start. Its file is damaged or cut short; get a new copy. If that fails ' +
    'too, use a current Chromium, Firefox or Safari.';
  document.body.replaceChildren(message);
  document.body.dataset.state = 'error';
});
