// Chrome's list of downloads, which only the optional permission opens.

/**
 * @param {number} time
 * @returns {Promise<chrome.downloads.DownloadItem[] | undefined>} undefined without the permission
 */
export async function downloadsSince(time) {
  if (!(await chrome.permissions.contains({ permissions: ["downloads"] }))) return undefined;
  return chrome.downloads.search({ startedAfter: new Date(time - 1).toISOString(), orderBy: ["startTime"] });
}
