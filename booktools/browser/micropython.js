// A small Python that starts at once, on the page's own thread. It has no NumPy.
// It holds the library's rules.py and shuffling.py, and the modules of this folder.

const here = (name) => new URL(`micropython/${name}`, import.meta.url).href;

const CALL = `
import json

def call(module, name, arguments):
    module = __import__("booktools.browser." + module, None, None, [name])
    return json.dumps(getattr(module, name)(*json.loads(arguments)))`;

async function download(name) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${name} gave the error ${response.status}`);
  return response;
}

async function start() {
  const [{ loadMicroPython }, program, modules] = await Promise.all([
    import(here("micropython.js")),
    download("micropython.wasm").then((response) => response.arrayBuffer()),
    download("modules.json").then((response) => response.json()),
  ]);
  // A browser compiles WebAssembly only under its own type, which not every server knows.
  const url = URL.createObjectURL(new Blob([program], { type: "application/wasm" }));
  const python = await loadMicroPython({ url });
  for (const [path, source] of Object.entries(modules)) {
    python.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
    python.FS.writeFile(`/${path}`, source);
  }
  python.runPython(CALL);
  const call = python.globals.get("call");
  return (module, name, ...values) => JSON.parse(call(module, name, JSON.stringify(values)));
}

let starting;

/**
 * Resolve to a function `call(module, name, ...values)`, which calls a function of
 * `booktools.browser.<module>` there and then. Values travel both ways as JSON.
 */
export function startPython() {
  starting ??= start();
  return starting;
}
