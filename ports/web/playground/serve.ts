// Usage: tsx playground/serve.ts FOLDER PORT
// esbuild's own command would stop serving when it has no terminal.
import { context } from "esbuild";

const [servedir, wanted] = process.argv.slice(2);
const { port } = await (await context({})).serve({ servedir, host: "127.0.0.1", port: Number(wanted) });
console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl+C.`);
