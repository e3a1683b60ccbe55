// Tells the server the reader's time zone. See config/web/time_zones.py.
{
  const YEAR = 365 * 24 * 60 * 60;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isTold = () => document.cookie.split("; ").includes(`time_zone=${zone}`);
  // Only a page that can be fetched again with no loss says which zone it was drawn in.
  const { drawnIn } = document.currentScript.dataset;
  if (zone && !isTold()) {
    // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store.
    document.cookie = `time_zone=${zone}; path=/; max-age=${YEAR}; samesite=lax`;
    if (drawnIn && drawnIn !== zone && isTold()) location.reload();
  }
}
