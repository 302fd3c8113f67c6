/* The little that the worker uses of what emscripten makes of bridge.h. */

interface Library {
    ccall(name: string, result: "string", types: string[], values: unknown[]): string;
    ccall(name: string, result: "boolean" | null, types: string[], values: unknown[]): boolean;
    allocateUTF8(text: string): number;
    addFunction(callback: (context: number, fraction: number) => number, signature: string): number;
    FS: {
        filesystems: { WORKERFS: object };
        mkdir(path: string): void;
        chdir(path: string): void;
        mount(kind: object, content: { blobs: Placed[] }, path: string): void;
        readdir(path: string): string[];
        stat(path: string): { mode: number };
        isDir(mode: number): boolean;
        readFile(path: string): Uint8Array<ArrayBuffer>;
    };
}

declare module "built/library.js" {
    export default function start(settings: {
        instantiateWasm(
            imports: WebAssembly.Imports,
            done: (made: WebAssembly.Instance) => void,
        ): object;
    }): Promise<Library>;
}
