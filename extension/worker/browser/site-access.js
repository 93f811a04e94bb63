// Chrome's own Site access setting for the extension, which comes before bmcp's policy.

/** @returns {Promise<SiteAccess>} */
export async function siteAccess() {
  const { origins = [] } = await chrome.permissions.getAll();
  if (origins.includes("<all_urls>")) return "all";
  return origins.length ? "some" : "none";
}

/** @param {string} url of a web page */
export async function isWithheld(url) {
  const { protocol, hostname } = new URL(url);
  return !(await chrome.permissions.contains({ origins: [`${protocol}//${hostname}/*`] }).catch(() => true));
}
