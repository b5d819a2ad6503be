// Loads the exported models and phrases, and runs the models with LiteRT.js.
import { Tensor, loadAndCompile, loadLiteRt } from "./runtime/litert.js";

export const json = async (path) => (await fetch(path)).json();

let runtime;

export async function loadModel(folder) {
  await (runtime ??= loadLiteRt("./runtime/wasm/"));
  const config = await json(`${folder}/config.json`);
  const graph = await loadAndCompile(`${folder}/model.tflite`, { accelerator: "wasm" });
  const inputName = graph.getInputDetails()[0].name;
  async function run(levels) {
    const input = new Tensor(levels, config.input.shape);
    const outputs = await graph.run({ [inputName]: input });
    const arrays = Object.entries(outputs).map(([name, tensor]) => [name, [...tensor.toTypedArray()]]);
    [input, ...Object.values(outputs)].forEach((tensor) => tensor.delete());
    return Object.fromEntries(arrays);
  }
  return { config, run, outputNames: graph.getOutputDetails().map((output) => output.name) };
}

export async function loadAll() {
  const byName = async (names, load) => Object.fromEntries(await Promise.all(names.map(async (name) => [name, await load(name)])));
  const rules = await json("speech/rules.json");
  const phrases = await byName(rules.languages, (code) => json(`speech/${code}.json`));
  return { rules, phrases, ...(await byName(["colour", "finder", "reader", "layout", "plate"], loadModel)) };
}
