// Generated from the C++ field lists by `npm run generate`. Do not edit.

/** `history::Build` */
export type HistoryBuild = {
  commit: string;
  setup?: string;
  digests?: BuildDigest[];
  failure?: string;
};

/** `history::BuildDigest` */
export type BuildDigest = {
  target: string;
  digest: string;
};

/** `history::SearchSetup` */
export type HistorySetup = {
  commits: Commit[];
  plan: Plan;
  targets: string[];
  setup: string;
  shallow: boolean;
  least_step: number;
  created: string;
};

/** `history::SearchStep` */
export type HistoryStep = {
  action: SearchStepAction;
  old_commit: string;
  new_commit: string;
  plan: Plan;
  targets: string[];
  text: string;
};

/** `history::SearchStep::Action` */
export type SearchStepAction = 'build' | 'compare' | 'done';

/** `history::Selection` */
export type HistorySelection = {
  tip?: string;
  filter?: string | null;
  targets?: string[];
  least_step: number;
  shallow?: boolean;
};

/** `model::Benchmark` */
export type Benchmark = {
  name: string;
  unit?: string;
  costs_more_than?: string;
  loop_only?: boolean;
  threads?: number;
  suite?: string;
  thread_rule?: ThreadRule;
  curve?: Curve;
  family?: string;
  kind?: RowKind;
};

/** `model::Bias` */
export type Bias = 'none' | 'low' | 'high';

/** `model::BisectionEnding` */
export type BisectionEnding = {
  outcome: BisectionEndingOutcome;
  message: string;
  commits: Commit[];
};

/** `model::BisectionEnding::Outcome` */
export type BisectionEndingOutcome = 'found' | 'alike' | 'undecided';

/** `model::BuildFigure` */
export type BuildFigure = {
  name: string;
  value: number;
};

/** `model::Calibration` */
export type Calibration = {
  first_call: number;
  least_batch: number;
  settling: number;
  short_ns: number;
  long_ns: number;
  warm_after_ns: number;
  bias: Bias;
  count_dependent: boolean;
  one_thread: boolean;
};

/** `model::Cause` */
export type Cause =
  | ''
  | 'int128'
  | 'long_double'
  | 'fma'
  | 'exceptions'
  | 'allocator'
  | 'javascript'
  | 'asyncify'
  | 'memcpy'
  | 'maths'
  | 'not_vectorised'
  | 'narrower_vectors'
  | 'baseline_tier'
  | 'standard_library'
  | 'different_code';

/** `model::CodeKind` */
export type CodeKind = 'native' | 'wasm' | 'engine';

/** `model::Commit` */
export type Commit = {
  hash: string;
  subject: string;
};

/** `model::Concern` */
export type Concern =
  'checksum' | 'inputs' | 'removed' | 'skipped' | 'allocations' | 'empty' | 'unchecked' | 'size';

/** `model::Counter` */
export type Counter = {
  instrument?: string;
  kind: CounterKind;
  name: string;
  reason?: string;
  unit?: string;
  value: number | null;
};

/** `model::CounterKind` */
export type CounterKind = 'plain' | 'per_iteration' | 'rate' | 'inverse_rate';

/** `model::Curve` */
export type Curve =
  'none' | '1' | 'n' | 'n_squared' | 'n_cubed' | 'log_n' | 'n_log_n' | 'best' | 'own';

/** `model::Disassembly` */
export type Disassembly = {
  function: number;
  kind: CodeKind;
  instructions: Instruction[];
};

/** `model::Environment` */
export type Environment = {
  clock?: string;
  clock_read_ns?: number;
  clock_step_ns?: number;
  compiler?: string;
  cores?: number;
  cpu?: string;
  empty_loop_ns?: number;
  engine?: string;
  engine_flags?: string;
  engine_version?: string;
  flags?: string;
  os?: string;
  other_load?: number;
  sampling?: Sampling;
  standard_library?: string;
};

/** `model::Grouping` */
export type Grouping = 'function' | 'file' | 'library' | 'section';

/** `model::HistoryRequest` */
export type HistoryRequest = {
  from: string;
  to: string;
  file: string;
  least_step: number;
};

/** `model::Instruction` */
export type Instruction = {
  address: number;
  text: string;
  samples?: number;
  file?: string;
  line?: number;
};

/** `model::Layer` */
export type Layer = '' | 'script' | 'glue' | 'boundary' | 'wasm' | 'garbage' | 'engine';

/** `model::Module` */
export type BuiltModule = {
  suite: string;
  variant: string;
  bytes: number;
  startup_ns?: number[];
  link_flags?: string;
  figures?: BuildFigure[];
};

/** `model::Origin` */
export type Origin = 'own' | 'standard' | 'system' | 'script';

/** `model::Pace` */
export type Pace = 'immediate' | 'frame';

/** `model::PatternMargin` */
export type PatternMargin = {
  pattern: string;
  margin: number;
};

/** `model::Plan` */
export type Plan = {
  names: string[];
  filter: string | null;
  negatable: boolean;
  all: boolean;
  list: boolean;
  arguments: string[];
  procedure: Procedure;
  rounds: number | null;
  timeout_seconds: number | null;
  long_call_seconds: number | null;
  memory_mib: number | null;
  baseline: string;
  margin: number;
  policy: PolicyRequest;
  label: string;
  relative_to: string;
  disassemble: boolean;
  shards: Shards | null;
};

/** `model::PolicyRequest` */
export type PolicyRequest = {
  fail_on: Concern[];
  margins: PatternMargin[];
  accept: string[];
  allow: Concern[];
  usual: boolean;
  all: boolean;
  size_margin: number | null;
};

/** `model::Procedure` */
export type Procedure = {
  iterations: number | null;
  samples: number | null;
  min_seconds: number | null;
  raw: boolean;
  counters: boolean;
  pace: Pace;
  params: number[];
  own_threads: number;
  pin_cpu: number | null;
  expected_ns: number | null;
  calibration: Calibration | null;
  quick: boolean;
  allocations: boolean;
  profile: boolean;
  heap_padding: number;
  probe: boolean;
  span: Span | null;
};

/** `model::Profile` */
export type Profile = {
  reason?: string;
  sees_inlining?: boolean;
  usual_ratio?: number;
  marked_ns?: number;
  why_blind?: string;
  functions?: ProfiledFunction[];
  stacks?: ProfiledStack[];
  disassemblies?: Disassembly[];
};

/** `model::ProfiledFunction` */
export type ProfiledFunction = {
  name: string;
  file?: string;
  line?: number;
  origin?: Origin;
  inlined?: boolean;
  cause?: Cause;
  baseline_share?: number;
  copies_memory?: boolean;
  asyncified?: boolean;
  vector_lines?: number[];
  code_lines?: number[];
  typed_name?: string;
  tiny?: boolean;
  layer?: Layer;
};

/** `model::ProfiledStack` */
export type ProfiledStack = {
  frames: number[];
  samples: number;
  address?: number;
  vector_bits?: number;
  lines?: number[];
  line?: number;
};

/** `model::Provenance` */
export type Provenance = {
  commit?: string;
  dirty?: boolean;
  sources_digest?: string;
  data_digest?: string;
  label?: string;
};

/** `model::Round` */
export type Round = {
  bias?: Bias;
  bytes_per_iteration?: number;
  checksum?: string;
  checksum_iterations?: number;
  checksum_tolerance?: number;
  clock_step_ns: number;
  count_dependent?: boolean;
  counters?: Counter[];
  first_call_ns?: number;
  first_iteration_ns?: number;
  index: number;
  items_per_iteration?: number;
  lead_in?: number;
  manual_time?: boolean;
  once?: boolean;
  one_turn?: boolean;
  own_curve?: number;
  peak_memory_bytes?: number;
  period?: number;
  pinned_cpu?: number;
  problem_size?: number;
  samples: Sample;
  settled?: boolean;
  sliced?: boolean;
  spanned?: Spanned;
  warm_start?: boolean;
  warmup?: Sample;
};

/** `model::RowKind` */
export type RowKind = 'loop' | 'program' | 'printed' | 'script' | 'startup' | 'phase';

/** `model::Sample` */
export type Sample = {
  cpu_ns?: (number | null)[];
  elapsed_ns: number[];
  hidden?: boolean[];
  iterations: number[];
  pauses?: number[];
};

/** `model::Sampling` */
export type Sampling = 'calls' | 'slices';

/** `model::Shards` */
export type Shards = {
  numbers: number[];
  count: number;
  selection?: string[];
};

/** `model::Sides` */
export type Sides = {
  target: string;
  old_side: string;
  new_side: string;
};

/** `model::SizeRequest` */
export type SizeRequest = {
  by: Grouping;
  why: string;
  margin: number | null;
  brotli_quality: number | null;
  names: string[];
};

/** `model::SkipReason` */
export type SkipReason =
  | 'other'
  | 'not_registered'
  | 'no_jspi'
  | 'bun_threads'
  | 'not_isolated'
  | 'main_thread'
  | 'no_memory64'
  | 'not_isolated_main_thread';

/** `model::Span` */
export type Span = {
  settling: number;
  iterations: number;
  largest_batch: number;
};

/** `model::Spanned` */
export type Spanned = 'no' | 'for_others' | 'for_itself';

/** `model::Status` */
export type Status = 'ok' | 'skipped' | 'error';

/** `model::ThreadRule` */
export type ThreadRule = 'unstated' | 'all_threads' | 'per_thread';

/** `options::Caller` */
export type Caller = {
  kind: CallerKind;
  name: string;
  suites?: string[];
  screen?: Screen;
};

/** `options::Caller::Kind` */
export type CallerKind = 'twintick' | 'native' | 'wasm';

/** `options::Invocation` */
export type Invocation = {
  command: InvocationCommand;
  text: string;
  inputs: string[];
  inputs_from_file: boolean;
  suites: string[];
  plan: Plan;
  list_variants: boolean;
  clock: string;
  report: ReportOptions;
  out: string;
  report_out: string;
  report_out_format: string;
  ticker: boolean;
  targets: string[];
  capabilities: string;
  compiler_flags: string[];
  native_flags: string[];
  wasm_flags: string[];
  builds: string[];
  definitions: string[];
  native_definitions: string[];
  wasm_definitions: string[];
  preset: string;
  programs: string[];
  make: string;
  stdin_file: string;
  times: string;
  checksum: string;
  watch: boolean;
  data: string[];
  env: Variable[];
  threads: boolean;
  output_folder: string;
  host: string;
  port: number;
  new_margin: number | null;
  config: string;
  folder: string;
  base: string;
  old: string;
  as_explain: string[];
  good: string;
  bad: string;
  size: SizeRequest;
  history: HistoryRequest;
};

/** `options::Invocation::Command` */
export type InvocationCommand =
  | 'help'
  | 'run'
  | 'classic'
  | 'report'
  | 'compare'
  | 'build'
  | 'serve'
  | 'bisect'
  | 'explain'
  | 'size'
  | 'history';

/** `options::Output` */
export type Output = {
  text: string;
  diagnostics: string;
  hint: string;
  status: number;
  saved: boolean;
  refusal: string;
};

/** `options::Screen` */
export type Screen = {
  is_terminal?: boolean;
  columns?: number;
  no_color?: string;
  term?: string;
  columns_variable?: string;
};

/** `options::Setting` */
export type Setting = {
  key: string[];
  line: number;
  is_list: boolean;
  values: SettingValue[];
};

/** `options::SettingValue` */
export type SettingValue = {
  type: SettingValueType;
  text: string;
  line: number;
};

/** `options::SettingValue::Type` */
export type SettingValueType = 'text' | 'number' | 'boolean' | 'other';

/** `options::Settings` */
export type Settings = {
  file?: string;
  folder?: string;
  entries?: Setting[];
};

/** `options::Variable` */
export type Variable = {
  name: string;
  value: string | null;
};

/** `protocol::Hello` */
export type Hello = {
  environment: Environment;
  benchmarks: Listed[];
  peak_memory_bytes: number | null;
  notes: string[];
  startup_ns?: number;
  may_have_passes?: boolean;
};

/** `protocol::Listed` */
export type Listed = {
  benchmark: Benchmark;
  sweep: boolean;
  hidden: boolean;
  optimised: boolean;
  variant: string;
  extra_threads: number;
  rounds: number | null;
  skip?: string;
  min_seconds?: number;
  pass?: number;
  file?: string;
};

/** `protocol::Operation` */
export type Operation = 'prepare' | 'sample' | 'finish' | 'measure' | 'list';

/** `protocol::Reply` */
export type Reply = {
  status: Status;
  message: string;
  label: string;
  done: boolean;
  round: Round;
  iterations: number;
  samples: number;
  checksum_iterations: number;
  settling: number;
  batch_ns: number;
  works_between_turns: boolean;
  count_is_fixed: boolean;
  calibration: Calibration;
  notes: string[];
  benchmarks?: Listed[];
};

/** `protocol::Request` */
export type Request = {
  operation: Operation;
  benchmark: string;
  procedure: Procedure;
  iterations: number | null;
  turn: Turn;
  turn_at_once: boolean;
  pass?: number;
  namesake?: number;
};

/** `protocol::Turn` */
export type Turn = {
  lead_in: number;
  samples: number;
  batches_ahead: number;
  rehearsal: boolean;
  settling: number;
};

/** `report::Options` */
export type ReportOptions = {
  format: string;
  scale: string;
  baseline: string;
  relative_to: string;
  verbose: boolean;
  terminal: Terminal;
};

/** `report::RemoteRun` */
export type RemoteRun = {
  name: string;
  results?: string;
  failure?: string;
  interrupted?: boolean;
  note?: string;
  engine_version?: string;
  rounds: number;
};

/** `report::Terminal` */
export type Terminal = {
  width: number;
  colour: boolean;
};

/** `search::BisectionStep` */
export type BisectionStep = {
  ending: BisectionEnding | null;
  old_commit: number;
  new_commit: number;
  plan: Plan;
  target: string;
  text: string;
};

/** `session::Action` */
export type Action = {
  kind: ActionKind;
  column: number;
  slot: number;
  suite: string;
  variant: string;
  program_row: string;
  arguments: string[];
  layout: number;
  extra_threads: number;
  memory_mib: number | null;
  profile: boolean;
  request: Request;
  timeout_seconds: number | null;
  round: number | null;
  progress: number;
  stage: string;
  activity: string;
};

/** `session::Action::Kind` */
export type ActionKind = 'launch' | 'request' | 'close' | 'done';

/** `session::BuildFailure` */
export type BuildFailure = {
  variant: string;
  message: string;
};

/** `session::Column` */
export type Column = {
  provenance?: Provenance | null;
  name: string;
  suites: Suite[];
  build?: string;
  runs_on?: string;
  usual_of?: string;
};

/** `session::Crash` */
export type Crash = {
  cause: CrashCause;
  detail?: string;
  status?: number;
  last_output?: string;
  memory_mib?: number;
};

/** `session::Crash::Cause` */
export type CrashCause =
  | 'told'
  | 'signal'
  | 'exit'
  | 'not_started'
  | 'channel_misused'
  | 'stack_overflow'
  | 'engine_stack_overflow'
  | 'main_returned'
  | 'nothing_to_resume'
  | 'cpp_exception'
  | 'data_changed'
  | 'trap'
  | 'abort'
  | 'script_error'
  | 'worker_failed'
  | 'browser_failed'
  | 'out_of_memory'
  | 'files_too_large'
  | 'no_thread'
  | 'main_unseen'
  | 'no_times'
  | 'bad_time'
  | 'too_much_output';

/** `session::LoadReading` */
export type LoadReading = {
  wall_seconds: number;
  busy_seconds: number;
  own_seconds: number;
  processors: number;
};

/** `session::LoadSpan` */
export type LoadSpan = {
  first: LoadReading;
  last: LoadReading;
};

/** `session::Outcome` */
export type Outcome = {
  kind: OutcomeKind;
  crash?: Crash;
  skip_reason?: SkipReason | null;
  message?: string;
  missing_files?: string[];
  missing_variables?: string[];
  seconds?: number;
  hello?: Hello;
  module_bytes?: number | null;
  startup_ns?: number;
  pinned_cpu?: number | null;
  reply?: Reply;
  printed?: PrintedTime[];
  tab_hidden?: boolean;
  profile?: Profile | null;
};

/** `session::Outcome::Kind` */
export type OutcomeKind = 'ok' | 'crashed' | 'timed_out' | 'unavailable';

/** `session::PrintedTime` */
export type PrintedTime = {
  name: string;
  ns: number;
};

/** `session::Setup` */
export type Setup = {
  plan: Plan;
  columns: Column[];
  lockstep?: boolean;
  sides?: Sides[];
  seed?: number;
  free_bytes?: number | null;
  created?: string;
};

/** `session::Suite` */
export type Suite = {
  name: string;
  variants: string[];
  failures?: BuildFailure[];
  modules?: BuiltModule[];
};

/** `size::AddressRange` */
export type AddressRange = {
  start: number;
  bytes: number;
};

/** `size::FileSection` */
export type FileSection = {
  name: string;
  bytes: number;
  stored?: AddressRange[];
  alignment?: number;
};

/** `size::GraphEdge` */
export type GraphEdge = {
  from?: number | null;
  to: number;
  kind: GraphEdgeKind;
};

/** `size::GraphEdge::Kind` */
export type GraphEdgeKind =
  'entry' | 'export' | 'initialiser' | 'call' | 'address' | 'constant' | 'table';

/** `size::GraphNode` */
export type GraphNode = {
  name: string;
  bytes: number;
};

/** `size::Piece` */
export type Piece = {
  name: string;
  kind: PieceKind;
  section: number;
  start: number;
  bytes: number;
  source?: number | null;
};

/** `size::Piece::Kind` */
export type PieceKind = 'function' | 'data' | 'input';

/** `size::PieceSource` */
export type PieceSource = {
  file: string;
  archive?: string;
};

/** `size::Shipment` */
export type Shipment = {
  target: string;
  build: string;
  files: ShippedFile[];
  from_sources?: boolean;
  is_old?: boolean;
};

/** `size::ShippedFile` */
export type ShippedFile = {
  name: string;
  role: ShippedFileRole;
  bytes: number;
  gzip_bytes: number;
  brotli_bytes: number;
  stripped_bytes?: number;
  naming?: ShippedFileNaming;
  sections?: FileSection[];
  pieces?: Piece[];
  sources?: PieceSource[];
  mentions?: string[];
  nodes?: GraphNode[];
  edges?: GraphEdge[];
};

/** `size::ShippedFile::Naming` */
export type ShippedFileNaming = 'named' | 'nameless' | 'unlike';

/** `size::ShippedFile::Role` */
export type ShippedFileRole = 'wasm' | 'elf' | 'script' | 'data';
