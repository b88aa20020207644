// An injected script cannot be a module, so this one imports the content script. The import runs it only once.
import(chrome.runtime.getURL("content/main.js")).then(() => true);
