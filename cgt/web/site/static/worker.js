// Runs Python away from the page, so that the page never freezes. The first message is the site's
// settings; every later one is JSON for `cgt.web.site.page`, and so is every answer.

const HOME = "/site";
const START = `
import sys
sys.path.insert(0, "${HOME}")
from cgt.web.site.page import Page
with open("${HOME}/additions.json", encoding="utf-8") as file:
    additions = file.read()
lambda post: Page(post, additions).receive`;
const DOWNLOADING = 0.8; // its share of the progress bar

const tell = (news) => postMessage(JSON.stringify(news));

// Pyodide fetches its own files, so the bytes are counted on their way to it.
function countBytes(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const plain = self.fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plain(...request).catch((error) => {
      tell({ broken: String(error) });
      throw error;
    });
    if (!response.ok) tell({ broken: `${response.url}: ${response.status}` });
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        tell({ progress: (DOWNLOADING * loaded) / total });
        stream.enqueue(chunk);
      },
    });
    // Some hosts do not know this type, and a browser compiles nothing without it.
    const headers = response.url.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(response.body.pipeThrough(counter), { status: response.status, headers });
  };
}

// Safari on iOS and iPadOS 18 can crash in two small wasm-gc modules of Pyodide's (WebKit bug
// 293113). Where they do not compile, Pyodide uses JavaScript in their place, so they are refused
// here. To a worker an iPad looks just like a Mac, so this holds for every WebKit that lacks stack
// switching, which is newer than the bug and is the one thing that needs those modules.
function avoidWebKitCrash() {
  const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
  if (!isWebKit || "Suspending" in WebAssembly) return;
  const checked = (bytes) => {
    if (/trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes))) {
      throw new WebAssembly.CompileError("wasm-gc is not used in this browser");
    }
    return bytes;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

async function start(settings) {
  avoidWebKitCrash();
  countBytes(settings.sizes);
  const sources = fetch("python.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`./${settings.runtime}/pyodide.mjs`);
  const pyodide = await loadPyodide({ lockFileContents: settings.lock });
  tell({ progress: 0.9 });
  pyodide.unpackArchive(await sources, "zip", { extractDir: HOME });
  const receive = pyodide.runPython(START)((text) => postMessage(text));
  tell({ ready: true });
  return receive;
}

let python = null;
onmessage = async ({ data }) => {
  try {
    if (python) (await python)(data);
    else await (python = start(data));
  } catch (error) {
    tell({ broken: String(error) });
  }
};
