// Loaded on first use. Importing fflate itself that way would bring all of it.
export { unzipSync, zipSync } from "fflate";
