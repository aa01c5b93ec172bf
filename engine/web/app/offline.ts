// The service worker. It keeps the page at once, and the large Reversi engine once that has been used.
import { ExpirationPlugin } from "workbox-expiration";
import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";
import type { WorkboxPlugin } from "workbox-core";
import { LIGHT_ENGINE } from "./engine/modules";

declare const SHELL: { url: string; revision: string }[];
declare const clients: { claim(): Promise<void> };

precacheAndRoute(SHELL.filter(({ url }) => !url.endsWith(".wasm") || url === LIGHT_ENGINE));
const plugins = [new ExpirationPlugin({ maxEntries: 1 }) as WorkboxPlugin];
registerRoute(({ url }) => url.pathname.endsWith("/cordon.wasm"), new CacheFirst({ cacheName: "engine", plugins }));
addEventListener("activate", () => clients.claim());
