// The tarball, installed in an empty folder and served on localhost to a headless Chromium.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

export const port = resolve(import.meta.dirname, "../..");
export const project = resolve(port, "../..");

const types: Record<string, string> = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".html": "text/html",
    ".css": "text/css",
};
const importMap = {
    imports: {
        "mote-particles": "/node_modules/mote-particles/dist/index.js",
        "mote-particles/pixi": "/node_modules/mote-particles/dist/pixi.js",
        "mote-particles/phaser": "/node_modules/mote-particles/dist/phaser.js",
        "mote-particles/save": "/node_modules/mote-particles/dist/save.js",
        "pixi.js": "/node_modules/pixi.js/dist/pixi.min.mjs",
        phaser: "/node_modules/phaser/dist/phaser.esm.min.js",
    },
};

export function fromEnvironment(name: string): string {
    const value = process.env[name];
    if (!value) {
        throw new Error(`${name} is not set; run this through make`);
    }
    return value;
}

export interface Tab {
    page: Page;
    /** Console warnings and errors, and uncaught exceptions. */
    complaints: string[];
}

export class Site {
    /** Its root is the server's. "assets" and "tests" are the project's. */
    readonly folder = mkdtempSync(join(tmpdir(), "mote-web-"));
    /** The paths asked for, each with the status of its answer. */
    readonly requests: string[] = [];
    origin = "";
    browser!: Browser;

    private readonly server = createServer((request, response) => {
        const path = decodeURIComponent(new URL(request.url ?? "", this.origin).pathname);
        let body: Buffer | undefined;
        try {
            body = readFileSync(join(this.folder, resolve("/", path)));
        } catch {
            body = undefined;
        }
        const status = body ? 200 : 404;
        this.requests.push(`${status} ${path}`);
        response.writeHead(status, { "content-type": types[extname(path)] ?? "text/plain" });
        response.end(body);
    });

    async start(): Promise<this> {
        this.write("package.json", "{}");
        execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", fromEnvironment("MOTE_TARBALL")], {
            cwd: this.folder,
        });
        this.link("node_modules/pixi.js", join(port, "node_modules/pixi.js"));
        this.link("node_modules/phaser", join(port, "node_modules/phaser"));
        this.link("assets", join(project, "assets"));
        this.link("tests", join(project, "tests"));
        // tsx names functions through __name, and the tests' functions are sent here as text.
        const scripts = `<script type="importmap">${JSON.stringify(importMap)}</script><script>__name = (f) => f</script>`;
        this.write("blank.html", `<!doctype html><link rel="icon" href="data:,">${scripts}<body style="margin: 0">`);

        await new Promise<void>((listening) => this.server.listen(0, "127.0.0.1", listening));
        this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
        this.browser = await chromium.launch({
            executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
            args: ["--enable-unsafe-swiftshader"],
        });
        return this;
    }

    read(name: string): Buffer {
        return readFileSync(join(this.folder, name));
    }

    write(name: string, content: string | Uint8Array): void {
        mkdirSync(dirname(join(this.folder, name)), { recursive: true });
        writeFileSync(join(this.folder, name), content);
    }

    link(name: string, target: string): void {
        symlinkSync(target, join(this.folder, name));
    }

    async open(url = `${this.origin}/blank.html`): Promise<Tab> {
        const page = await this.browser.newPage();
        const complaints: string[] = [];
        page.on("pageerror", (error) => complaints.push(error.message));
        page.on("console", (message) => {
            // The first is the browser's note of a 404, and the second is about the tests' reading of pixels.
            const isNoise = /^Failed to load resource|GPU stall due to ReadPixels/.test(message.text());
            if (["warning", "error"].includes(message.type()) && !isNoise) {
                complaints.push(message.text());
            }
        });
        await page.goto(url);
        return { page, complaints };
    }

    async stop(): Promise<void> {
        await this.browser.close();
        this.server.close();
        rmSync(this.folder, { recursive: true });
    }
}
