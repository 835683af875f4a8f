// The functions of imports.h, shell.h and network.h that JavaScript defines. page/main.js supplies Module.page.
/* global mergeInto, LibraryManager, Module, UTF8ToString, stringToUTF8, HEAP32, HEAPF32, HEAPU8, GLctx, _emscripten_websocket_new */
mergeInto(LibraryManager.library, {
  page_draws_in_software: function () {
    const names = GLctx.getParameter(GLctx.RENDERER) === 'WebKit WebGL' && GLctx.getExtension('WEBGL_debug_renderer_info');
    return /swiftshader|llvmpipe/i.test(GLctx.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : GLctx.RENDERER));
  },
  // SDL sizes the canvas by this, and every picture that the game makes fits within the canvas.
  emscripten_get_device_pixel_ratio: function () {
    return Math.min(devicePixelRatio, Module.page.largestPicture / Math.max(innerWidth, innerHeight));
  },
  // SDL's audio uses these without saying so.
  page_is_for_touch__deps: ['$autoResumeAudioContext', '$dynCall'],
  page_is_for_touch: function () {
    return matchMedia('(pointer: coarse)').matches;
  },
  page_set_fullscreen: function (full) {
    Module.page.setFullscreen(Boolean(full));
  },
  page_copy: function (text) {
    return Module.page.copy(UTF8ToString(text));
  },
  page_offer_image: function (pixels, width, height, name) {
    Module.page.offerImage(HEAPU8.subarray(pixels, pixels + 4 * width * height), width, UTF8ToString(name));
  },
  page_paint_text: function (text, pixels, bold, language, size) {
    HEAP32.set(Module.page.paintText(UTF8ToString(text), pixels, bold, UTF8ToString(language)), size >> 2);
  },
  page_upload_text: function () {
    GLctx.texImage2D(GLctx.TEXTURE_2D, 0, GLctx.RGBA8, GLctx.RGBA, GLctx.UNSIGNED_BYTE, Module.page.textCanvas);
  },
  page_mirror_field: function (text, secret, onTouch, wantsKeyboard) {
    Module.page.mirrorField(text ? UTF8ToString(text) : null, secret, onTouch, wantsKeyboard);
  },
  page_set_place: function (depth, fragment, flags) {
    Module.page.setPlace(depth, UTF8ToString(fragment), UTF8ToString(flags).split('\n').filter(Boolean));
  },
  page_note_menu: function (isInMenu) {
    Module.page.noteMenu(Boolean(isInMenu));
  },
  page_show_outline: function (outline) {
    Module.page.showOutline(JSON.parse(UTF8ToString(outline)));
  },
  page_announce: function (text) {
    Module.page.announce(UTF8ToString(text));
  },
  page_can_play_sound: function () {
    return Module.page.canPlaySound();
  },
  page_play_sound: function (samples, frames) {
    Module.page.playSound(HEAPF32.subarray(samples >> 2, (samples >> 2) + 2 * frames));
  },
  page_wants_music: function () {
    return Module.page.wantsMusic();
  },
  page_queue_music: function (samples, frames) {
    Module.page.queueMusic(HEAPF32.subarray(samples >> 2, (samples >> 2) + 2 * frames));
  },
  page_queued_music_seconds: function () {
    return Module.page.queuedMusicSeconds();
  },
  page_note_message: function () {
    Module.page.noteMessage();
  },
  page_note_idle: function (isAtTitle) {
    Module.page.noteIdle(isAtTitle);
  },
  page_is_secure: function () {
    return location.protocol === 'https:';
  },
  page_open_socket__deps: ['emscripten_websocket_new'],
  page_open_socket: function (attributes) {
    try {
      return _emscripten_websocket_new(attributes);
    } catch (error) {
      return 0;
    }
  },
  network_fetch_newer_game: function (version) {
    Module.page.fetchNewerGame(version);
  },
  shell_can_share: function () {
    return Module.page.canShare();
  },
  shell_allows_fullscreen: function () {
    return Boolean(document.fullscreenEnabled);
  },
  shell_ask_for_language: function (code, capacity, setting) {
    Module.page.noteSetting(UTF8ToString(setting));
    stringToUTF8(Module.page.askForLanguage(UTF8ToString(code)), code, capacity);
  },
  shell_share: function (words, link) {
    // It is refused if the player closes the sheet, which is no fault.
    navigator.share({ title: 'Snakefold', text: UTF8ToString(words) || undefined, url: UTF8ToString(link) }).catch(() => {});
  },
  shell_open_link: function (link) {
    location.assign(UTF8ToString(link));
  },
  shell_came_from_server: function () {
    return Module.page.hasServer;
  },
  shell_page_address: function (link, capacity) {
    stringToUTF8(Module.page.pageAddress, link, capacity);
  },
  shell_files_are_stored: function () {
    return Module.page.isStored();
  },
  shell_note_progress: function () {
    Module.page.noteProgress();
  },
  shell_came_safely: function () {
    return Module.page.cameSafely();
  },
  shell_offer_file: function (path, name) {
    Module.page.offerFile(UTF8ToString(path), UTF8ToString(name));
  },
  shell_ask_for_files: function () {
    Module.page.askForFiles();
  },
  shell_ask_for_file: function (mostBytes) {
    Module.page.askForFile(mostBytes);
  },
});
