// Python, off the page's thread. Each message names a function, and gets one reply.

const here = (name) => new URL(name, import.meta.url).href;

/** Count the bytes of every download, Pyodide's own included. */
function reportDownloads(total) {
  const plainFetch = fetch;
  let received = 0;
  const count = (chunk, stream) => {
    received += chunk.length;
    postMessage({ progress: Math.min(1, received / total) });
    stream.enqueue(chunk);
  };
  globalThis.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} gave the error ${response.status}`);
      const counter = new TransformStream({ transform: count });
      response.body.pipeTo(counter.writable).catch(fail);
      // A browser compiles WebAssembly only under its own type, which not every server knows.
      const headers = response.url.endsWith(".wasm") ? { "content-type": "application/wasm" } : {};
      return new Response(counter.readable, { headers });
    } catch (error) {
      // Pyodide would wait for ever for a file that never came.
      fail(error);
      throw error;
    }
  };
}

function fail(error) {
  postMessage({ failure: error.message });
}

const CALL = `
import importlib, json

def call(module, name, argument, *extras):
    function = getattr(importlib.import_module(f"booktools.browser.{module}"), name)
    return json.dumps(function(json.loads(argument), *extras))

call`;

async function loadPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(here("pyodide/pyodide.js")),
    import(here("pyodide/pyodide.asm.js")),
  ]);
  return loadPyodide({ indexURL: here("pyodide/"), createPyodideModule });
}

async function start() {
  reportDownloads(FETCHED_BYTES);
  const download = async (name) => (await fetch(here(name))).arrayBuffer();
  const [pyodide, ...archives] = await Promise.all([
    loadPython(),
    download("numpy.zip"),
    download("library.zip"),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.runPython("import perceptron_lib");
  const call = pyodide.runPython(CALL);

  self.onmessage = ({ data: { module, name, argument, sends } }) => {
    const extras = sends ? [(news) => postMessage({ news })] : [];
    try {
      postMessage({ reply: call(module, name, argument, ...extras) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ reply: "null" });
}

start().catch(fail);
