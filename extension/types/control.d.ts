// The policy, and what the extension's own pages are served.

type Level = "blocked" | "read" | "ask" | "act" | "full";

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

/** What the approval window shows. */
interface ApprovalRequest {
  client: string;
  /** Completes "… wants to". */
  wish: string;
  sites: string[];
  url?: string;
  lines: string[];
  code?: string;
  warnings?: string[];
  /** What may be allowed for a while rather than once, if anything. */
  grant?: { site: string; covers: string };
  deadline: number;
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
  | "impostor";

interface RecentCall {
  time: number;
  client: string;
  tool: string;
  site: string;
  outcome: string;
}

interface PopupState {
  status: ConnectionStatus;
  hasToken: boolean;
  port: number;
  name: string;
  /** Null when the stored one cannot be read. */
  policy: Policy | null;
  recent: RecentCall[];
  waiting: boolean;
}
