// An ES module has to name the file, and the library's types know only its folder.
declare module 'selenium-webdriver/http/index.js' {
  export { Executor, HttpClient } from 'selenium-webdriver/http.js';
}
