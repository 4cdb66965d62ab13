// What the API sends, as far as the pages read it. openapi.yaml has the rest.

export type Stage = "queued" | "parsing" | "embedding" | "extracting" | "processed" | "failed";
export type Role = "read" | "write" | "admin";

export interface Me {
  kind: "operator" | "service" | "user";
  id: string;
  role: Role;
  tenant: string;
  kb: string;
  upload_size: number;
  batch_items: number;
}

export interface Cause {
  error_code: string;
  detail: string;
}

export interface Notice extends Cause {
  file_path: string;
}

export interface Overview {
  total: number;
  backlog: number;
  stages: Record<Stage, number>;
  extractor: "rules" | "llm";
  failures: { error_code: string; count: number; examples: Notice[] }[];
  rejected: (Notice & { at: string })[];
  waiting_for: Cause[];
}

export interface Track {
  current_step: string;
  documents_total: number;
  documents_searchable: number;
  documents_processed: number;
  documents_failed: number;
  errors: Notice[];
  skipped: Notice[];
  warnings: Notice[];
}

export interface Doc {
  id: string;
  file_path: string;
  title: string | null;
  stage: Stage;
  stale: boolean;
  chunks_count: number;
  media_type: string | null;
  size: number;
  sha256: string;
  external_id: string | null;
  metadata: Record<string, string | number | boolean>;
  allowed_groups: string[];
  error_code: string | null;
  error_msg: string | null;
  warnings: Notice[];
  created_at: string;
  updated_at: string;
}

export interface Paged {
  total: number;
  page: number;
  total_pages: number;
}

export interface Chunk {
  id: string;
  content: string;
  title: string;
  heading?: string;
  page?: number;
  sheet?: string;
}

export interface Entity {
  entity_name: string;
  entity_type: string;
  description: string;
  mentions: number;
  source_id: string;
}

export interface Relation {
  source: string;
  target: string;
  description: string;
  keywords: string;
  weight: number;
}

export interface Graph {
  nodes: { properties: Entity }[];
  edges: { id: string; properties: Relation }[];
  is_truncated: boolean;
}

export interface Reference {
  id: string;
  reference_id: string;
  title: string;
  file_path: string;
  pages: number[];
  updated_at: string;
  stale: boolean;
  content?: string[];
}

export interface AnswerLine {
  response?: string;
  references?: Reference[];
  refused?: string;
  usage?: { total_tokens: number };
  warnings?: Cause[];
  response_time?: number;
  error?: string;
}

export interface Found {
  chunks: (Chunk & { doc_id: string; file_path: string; reference_id: string; score: number })[];
  entities: Entity[];
  relationships: Relation[];
}

export interface Holder {
  id: string;
  documents?: number;
  bytes?: number;
}

export interface Credential {
  id?: string;
  key?: string;
  name: string;
  role: Role;
  kbs: string[];
  groups: string[];
  created_at: string;
}
