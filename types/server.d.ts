// Made by `python -m tools.reply_types`.
declare namespace Server {
  interface AcceptedMove {
    move: string;
    spelling: Record<string, string>;
    report: BoardReport;
  }
  interface AdvisedMove {
    move: string;
    spelling: Record<string, string> | null;
    reason: ShownReason;
  }
  interface AnalysedLine {
    moves: string[];
    score: number | null;
    spellings: Record<string, string>[];
  }
  interface Answer {
    value: "win" | "draw" | "unknown" | "loss" | null;
    moves?: number;
    shortest?: boolean;
    line?: string[];
    spellings?: Record<string, string>[];
    keys?: Record<string, Record<string, string>>;
    flaw?: Flaw;
    is_pending?: boolean;
  }
  interface Assessment {
    game: string | null;
    rule: string | null;
    position: string | null;
    to_move: string | null;
    faults: ReportedFault[];
    summary: string[];
    value: string | null;
    win_in: number | null;
    lost_in: number | null;
    method: string | null;
    awaits_table: boolean;
    best: string | null;
    score: number | null;
    lines: AnalysedLine[];
    engine: string | null;
    depth: number | null;
    keys: string[];
    key_spellings: Record<string, string>[];
    values: MoveValue[];
    is_complete: boolean;
  }
  interface AssignedProblem {
    key: string;
    game: string;
    start: string;
    k: number | null;
    rule: string | null;
    past: SpeltMove[];
    goal: Goal;
    mistake: SpeltMove | null;
    is_repeat: boolean;
    text: string;
    standing: RatingStatus;
  }
  interface AttemptReply {
    verdict?: string;
    message?: string;
    line?: SpeltMove[];
    reason?: ShownReason;
    is_done?: boolean;
    comments?: string[];
    counts?: boolean;
    standing?: RatingStatus;
  }
  interface BoardReport {
    verdict: string;
    faults: ReportedFault[];
    facts: string[];
    position: string;
    text: string;
    to_move: string | null;
    result: string | null;
    winner: string | null;
    can_search: boolean;
    can_play_on: boolean;
    legal_moves: string[];
    marks: Record<string, string[]>;
    cycle_from: number | null;
    answer: string | null;
    returns: string | null;
    opening: ReportedName | null;
    order: Place | null;
    picture: string;
  }
  interface Book {
    items: FlatRecord[];
    title: string;
    version: 1 | 2;
  }
  interface Chart {
    points: number[];
    slips: Slip[];
    accuracy: Record<string, number>;
    moments: number[];
  }
  interface Computer {
    side: string;
    level: number;
  }
  interface CountedVote {
    move: SpeltMove;
    names: string[];
    count: number;
  }
  interface FlatFault {
    verdict: string;
    code: string;
    message: Record<string, string>;
    cells?: string[];
    ply?: number;
    unplayed?: [string, string];
  }
  interface FlatNode {
    parent: number;
    move?: string;
    mark?: string;
    comment?: string;
    intro?: string;
    unplayed?: FlatNode[];
    fault?: FlatFault;
  }
  interface FlatNote {
    code: string;
    message: Record<string, string>;
  }
  interface FlatReading {
    label: Record<string, string>;
    text: string;
  }
  interface FlatRecord {
    game?: string;
    format?: string;
    title?: string;
    tags?: Record<string, string>;
    start?: string;
    k?: number;
    rule?: string;
    nodes?: FlatNode[];
    fault?: FlatFault;
    text?: string;
    notes?: FlatNote[];
    readings?: FlatReading[];
    returns?: string;
    opens_at_end?: boolean;
    is_as_read?: boolean;
  }
  interface Flaw {
    kind: "doubtful" | "draws" | "loses" | "slower" | "unproved";
    ply: number;
    spelling: Record<string, string>;
  }
  interface GameState {
    actor: string;
    both_moved: boolean;
    check?: boolean;
    checkers?: string[];
    choices: string[];
    clock: ShownClock | null;
    clocks: Record<string, number> | null;
    computer: Computer | null;
    earlier_score: Record<string, number>;
    forbidden?: string[];
    game: string;
    host: string;
    id: string;
    joined: boolean;
    k?: number;
    legal_moves?: string[];
    line?: string[];
    local: boolean;
    move_left: number | null;
    moves: string[];
    names: Record<string, string>;
    odds: string | null;
    offer: ShownOffer | null;
    opening?: ShownName | null;
    patterns?: ShownName[];
    position?: string;
    public: boolean;
    reason: string | null;
    rematch: string | null;
    result: string;
    rule: string | null;
    running: boolean;
    size?: number;
    spelling?: Record<string, string>;
    spellings?: Record<string, string>[];
    start: string;
    status: string;
    swap2: ShownSwap2 | null;
    to_move: string;
    tournament: string | null;
    version: number;
    warning?: RepetitionWarning | null;
    winner: string | null;
    you: string | null;
  }
  interface Goal {
    kind: "defend" | "draw" | "gain" | "improve" | "none" | "pending" | "record" | "win";
    opening: SpeltMove[];
    moves: number | null;
  }
  interface Hint {
    cell?: string;
    row?: number;
    standing?: RatingStatus;
  }
  interface LessonShape {
    colour: "B" | "G" | "R" | "Y";
    from: string;
    to: string;
  }
  interface LessonStep {
    verdict: "" | "done" | "lost" | "refused" | "right" | "wrong";
    message: string;
    moves: string[];
    legal_moves: string[];
    stars: string[];
    moves_to_go: number;
    marks: Record<string, string[]>;
    hint: string | null;
    reason: ShownReason | null;
  }
  interface ListedLesson {
    key: string;
    goal: "block" | "check" | "escape" | "forbidden" | "four" | "gain" | "game" | "move" | "read" | "save" | "stars" | "take" | "three" | "win" | "win_now";
    sentence: string;
    game: string;
    start: string;
    k: number | null;
    rule: string | null;
    past: string[];
    is_guided: boolean;
  }
  interface ListedPuzzle {
    key: string;
    number: number;
    title: string;
    game: string;
    start: string;
    k: number | null;
    rule: string | null;
    text: string;
  }
  interface LiveLesson {
    id: string;
    study: string;
    item: number;
    place: Place;
    shapes: LessonShape[];
    tab: string;
    is_flipped: boolean;
    question: "" | "open" | "revealed";
  }
  interface Mended {
    nodes: FlatNode[];
    notes: FlatNote[];
  }
  interface MoveValue {
    move: string;
    spelling: Record<string, string>;
    value: "win" | "draw" | "unknown" | "loss";
    distance: number | null;
  }
  interface OpenedBook {
    book: Book;
    text?: string;
    address?: string;
    screenshots?: Record<number, SentScreenshot>;
  }
  interface Outline {
    verdict: string;
    gist: string;
    spellings: Record<string, string>[];
    opening: ShownName | null;
  }
  interface Place {
    game: string;
    start: string;
    k: number | null;
    moves: string[];
    format: string | null;
    rule: string | null;
  }
  interface RatingStatus {
    rating: number;
    is_provisional: boolean;
    change: number | null;
    is_settled: boolean;
    comes_back: boolean;
    problem_rating: number | null;
    themes: string[];
  }
  interface RefusedMove {
    refusal: string;
    blockers: string[];
  }
  interface RepetitionWarning {
    reason: string;
    side: string;
  }
  interface ReportedFault {
    code: string;
    message: string;
    cells: string[];
    ply?: number;
  }
  interface ReportedName {
    code: string;
    name: string;
  }
  interface ReviewNews {
    share: number;
    place?: number;
    chart?: Chart;
  }
  interface SentScreenshot {
    url: string;
    unsure: string[];
    isFlipped: boolean;
  }
  interface ShownClock {
    days?: number;
    increment: number;
    initial: number;
    per_move?: number;
  }
  interface ShownLesson {
    lesson: LiveLesson | null;
    legal_moves: string[];
    marks: Record<string, string[]>;
    to_move: string;
    own_vote: SpeltMove | null;
    answered: number;
    pupils: number;
    votes: CountedVote[];
  }
  interface ShownName {
    code: string;
    name: Record<string, string>;
  }
  interface ShownOffer {
    by: string;
    what: "draw" | "rematch" | "takeback";
  }
  interface ShownReason {
    code: string;
    message: Record<string, string>;
    cells: string[];
    line: string[];
    spellings: Record<string, string>[];
  }
  interface ShownSwap2 {
    is_over: boolean;
    stones: number;
  }
  interface Slip {
    ply: number;
    side: string;
    judgement: string | null;
    loss: number;
    reason: ShownReason;
    effect: Record<string, string>[];
    advice: Record<string, string>;
    line: string[];
    spellings: Record<string, string>[];
  }
  interface SpeltMove {
    move: string;
    spelling: Record<string, string>;
  }
  interface StudyAccess {
    id: string;
    practiceId: string;
    revision: number;
    isMine: boolean;
  }
  interface WallBoard {
    id: string;
    place: Place;
    names: string[];
    result: string;
  }
}
