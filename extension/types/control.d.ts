// The policy, and what the extension's own pages are served.

type Level = "blocked" | "private" | "read" | "ask" | "act" | "full";

interface Rule {
  host: string;
  port: number | null;
  access: Level;
}

interface Policy {
  otherSites: Level;
  rules: Rule[];
  paused: boolean;
}

/** Words of bmcp's own, a name that a page gave, or text that a client gave. The window sets each apart. */
type Phrase = string | { name: string } | { value: string };

/** What the approval window shows. */
interface ApprovalRequest {
  client: string;
  /** Completes "… wants to". */
  wish: string;
  sites: string[];
  url?: string;
  /** Numbered, where there are several. */
  steps?: Phrase[][];
  notes?: Phrase[][];
  code?: string;
  warnings?: string[];
  /** What may be allowed for a while rather than once, if anything. */
  grant?: { site: string; covers: string };
  deadline: number;
}

interface Grant {
  id: string;
  origin: string;
  /** In the window's words. */
  covers: string;
  ends: number;
}

type ConnectionStatus =
  | "unpaired"
  | "off"
  | "connecting"
  | "connected"
  | "not_running"
  | "wrong_token"
  | "version_mismatch"
  | "name_taken"
  | "mcp_port"
  | "impostor";

/** In Chrome's words: On all sites, On specific sites, On click. */
type SiteAccess = "all" | "some" | "none";

interface RecentCall {
  time: number;
  client: string;
  tool: string;
  sites: string[];
  outcome: string;
  approval?: string;
  steps: Facts["steps"];
}

interface UiState {
  status: ConnectionStatus;
  siteAccess: SiteAccess;
  hasToken: boolean;
  port: number;
  name: string;
  /** Null when the stored one cannot be read. */
  policy: Policy | null;
  recent: RecentCall[];
  /** The requests that await an answer, the one in the window first. */
  waiting: Pick<ApprovalRequest, "client" | "wish" | "sites">[];
  grants: Grant[];
  /** The hosts where a client's script has not returned. */
  scripts: string[];
}
