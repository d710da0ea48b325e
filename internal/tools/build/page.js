// Downloads and starts the game, and covers it with a message while it loads and once it has ended.
"use strict";
(() => {
	const part = (id) => document.getElementById(id);
	const settings = JSON.parse(part("settings").textContent);
	let ended = false;
	let log = ""; // the end of the game's standard error

	// end shows the first reason for which the game is over.
	function end(message, details) {
		if (ended) return;
		ended = true;
		document.exitPointerLock?.();
		if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
		part("message").setAttribute("role", "alert");
		part("message").textContent = message;
		part("details").textContent = details ?? "";
		part("details").hidden = !details;
		part("bar").hidden = true;
		part("again").hidden = part("cover").hidden = false;
	}

	const reportStart = () => log.search(/^(panic|fatal error): /m);

	function crash(error) {
		end("The game has crashed. This may help its makers:", (log.slice(Math.max(reportStart(), 0)) + (error?.stack ?? error ?? "")).trim());
	}

	globalThis.trellis = {
		join: settings.join,
		ready() {
			performance.mark("trellis-ready");
			if (ended) return;
			part("cover").hidden = true;
			part("trellis").focus({ preventScroll: true });
		},
		fail: (message) => end("The game has stopped.", String(message)),
	};
	part("again").onclick = () => location.reload();

	// obstacle returns why this browser cannot play, before anything is downloaded.
	function obstacle() {
		if (location.protocol === "file:") {
			return "A browser cannot start this game from a file. Put its folder on a web server, or run: trellis serve-web";
		}
		if (!globalThis.WebAssembly?.instantiateStreaming || !globalThis.DecompressionStream) {
			return "This browser is too old for the game, or has WebAssembly turned off.";
		}
		const gl = document.createElement("canvas").getContext("webgl2");
		gl?.getExtension("WEBGL_lose_context")?.loseContext();
		return gl ? "" : "This game needs WebGL2, which this browser lacks or has turned off. Update the browser, or turn on its hardware acceleration.";
	}

	// download returns the program as a stream. A host may have had the browser unpack it, so its first byte decides.
	async function download() {
		const response = await fetch(settings.url);
		if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
		const reader = response.body.getReader();
		let next = await reader.read();
		const packed = next.value?.[0] === 0x1f;
		if (!packed && next.value?.[0] !== 0) throw new Error("the server sent something other than the game");
		const total = packed ? settings.packed : settings.unpacked;
		let received = 0;
		const stream = new ReadableStream({
			async pull(controller) {
				const { done, value } = next ?? (await reader.read());
				next = null;
				if (done) return controller.close();
				received += value.length;
				part("bar").value = received / total;
				if (!ended) part("message").textContent = received < total ? `Loading: ${Math.floor((100 * received) / total)}%` : "Starting";
				controller.enqueue(value);
			},
		});
		return packed ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
	}

	function keepLog() {
		const write = globalThis.fs.writeSync;
		const decoder = new TextDecoder();
		const most = 16384;
		globalThis.fs.writeSync = (fd, bytes) => {
			if (fd === 2) log += decoder.decode(bytes, { stream: true });
			if (log.length > 2 * most) log = reportStart() < 0 ? log.slice(-most) : log.slice(reportStart()).slice(0, most);
			return write.call(globalThis.fs, fd, bytes);
		};
	}

	async function play() {
		const reason = obstacle();
		if (reason) return end(reason);
		part("message").textContent = "Loading";
		const go = new Go();
		go.argv = [settings.name];
		let program;
		try {
			// The browser compiles as the bytes arrive, given a type that the host need not know.
			const response = new Response(await download(), { headers: { "Content-Type": "application/wasm" } });
			program = await WebAssembly.instantiateStreaming(response, go.importObject);
		} catch (error) {
			return end("The game could not be downloaded. Check the connection, and try again.", `${settings.url}: ${error.message}`);
		}
		performance.mark("trellis-compiled");
		keepLog();
		go.exit = (status) => (status === 0 ? end("The game has ended.") : crash());
		// A trap, such as a stack that overflows, is thrown at whatever called into the game.
		const resume = go._resume;
		go._resume = () => {
			if (go.exited) return go._scheduledTimeouts.clear(); // or Go's timer would resume it for ever
			try {
				resume.call(go);
			} catch (error) {
				go.exited = true;
				crash(error);
			}
		};
		await go.run(program.instance);
	}

	play().catch(crash);
})();
