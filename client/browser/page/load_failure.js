// This runs after the game's scripts, and speaks if they did not come. It is outside their folder, which
// may be missing during an upload or after an upgrade. The catalogues are in that folder too, so it is in English.
if (!window.createGame || !document.documentElement.classList.contains('started')) {
  const resume = document.getElementById('resume');
  document.getElementById('progress').hidden = true;
  document.getElementById('message').textContent = 'The game’s files could not be fetched. Reload to try again.';
  resume.textContent = 'Reload';
  resume.hidden = false;
  resume.onclick = async () => {
    // A host may have told the browser to keep a missing or unfinished file for a long time.
    const files = [location.href, ...performance.getEntriesByType('resource').map(entry => entry.name)];
    await Promise.allSettled(files.map(file => fetch(file, { cache: 'reload' }).then(response => response.blob())));
    location.reload();
  };
}
