openapi: 3.1.0
info:
  title: chartd
  version: "1"
  description: >
    Validates and serves Phigros fan charts, and keeps devices in lockstep. Every GET also answers
    HEAD. Later versions add fields and routes, so ignore what you do not know.
security: [{}, { code: [] }, { token: [] }]
paths:
  /test.pez:
    get:
      summary: The current package, byte for byte. Takes Range, If-Range, If-Match and If-None-Match.
      responses: &file
        "200": { description: The file., content: { "*/*": {} } }
        "206": { description: A range of it., content: { "*/*": {} } }
        "304": { description: The client has these bytes. }
        default: &error { $ref: "#/components/responses/Error" }
    put: &upload
      summary: Upload a package, and make it the current chart.
      security: &host [{ token: [] }]
      parameters:
        - &speed_model { name: speed_model, in: query, schema: { enum: [auto, derivative, eased, per-beat, linear] } }
        - &target { name: target, in: query, schema: { enum: [phira] } }
        - &strict { name: strict, in: query, schema: { enum: ["0", "1"] } }
        - &deep { name: deep, in: query, description: "Also decode the music and pictures, and measure the timing.", schema: { enum: ["0", "1"] } }
        - &ignore { name: ignore, in: query, description: "Rule ids, separated by commas.", schema: &text { type: string } }
        - &lang { name: lang, in: query, schema: { enum: [en, zh] } }
        - &series { name: series, in: query, schema: *text }
        - { name: source, in: query, description: A watched revision may be pruned., schema: { enum: [upload, watch] } }
      requestBody: &package
        required: true
        content: { application/octet-stream: {}, multipart/form-data: {} }
      responses:
        "201": &report { $ref: "#/components/responses/Report" }
        "200": *report
        "422": *report
        default: *error
    post: *upload
  /api/v1/validate:
    post:
      summary: The report of a package or a bare chart. Stores nothing.
      parameters: [*speed_model, *target, *strict, *deep, *ignore, *lang]
      requestBody: *package
      responses: { "200": *report, "422": *report, default: *error }
  /api/v1/charts:
    get:
      summary: The stored charts, newest first.
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, default: 100 } }
        - { name: after, in: query, description: The `next` of the page before., schema: *text }
        - { name: q, in: query, description: "Words, each of which is found in the name, level, charter or composer, in any order and case.", schema: *text }
        - *series
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [charts, current, next]
                properties:
                  charts: { type: array, items: { $ref: "#/components/schemas/Chart" } }
                  current: &maybe_text { type: [string, "null"] }
                  next: *maybe_text
        default: *error
  /api/v1/charts/current:
    put:
      summary: Make a stored chart current.
      security: *host
      requestBody: { content: { application/json: { schema: { type: object, required: [id], properties: { id: *text } } } } }
      responses: &chart
        "200": { description: The chart., content: { application/json: { schema: { $ref: "#/components/schemas/Chart" } } } }
        default: *error
  /api/v1/charts/{id}:
    parameters: &by_id [&id { name: id, in: path, required: true, description: "A package's SHA-256, or `current`.", schema: *text }]
    get: { summary: One chart with its files., responses: *chart }
    patch:
      summary: Pin a revision, so that it is never pruned.
      security: *host
      requestBody: { content: { application/json: { schema: { type: object, required: [pinned], properties: { pinned: &flag { type: boolean } } } } } }
      responses: *chart
    delete:
      summary: Remove a chart with its playtest records.
      security: *host
      responses: &removed { "204": { description: Removed. }, default: *error }
  /api/v1/charts/{id}/package.pez:
    parameters: *by_id
    get: { summary: "The package, byte for byte.", responses: *file }
  /api/v1/charts/{id}/phira.pez:
    parameters: *by_id
    get: { summary: A package that plays in Phira as the original does in RPE., responses: *file }
  /api/v1/charts/{id}/files/{name}:
    parameters: [*id, { name: name, in: path, required: true, schema: *text }]
    get: { summary: One file of the package., responses: *file }
  /api/v1/blobs/{sha256}:
    parameters: [{ name: sha256, in: path, required: true, schema: *text }]
    get: { summary: One file of any stored package. It may be cached for ever., responses: *file }
  /api/v1/charts/{id}/report:
    parameters: *by_id
    get:
      summary: The chart's report.
      parameters: [*speed_model, *target, *strict, *deep, *ignore, *lang, { name: format, in: query, schema: { enum: [json, html] } }]
      responses:
        "200":
          description: The report, or one page to send to a charter.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } }, text/html: {} }
        default: *error
  /api/v1/charts/{id}/floor:
    parameters: *by_id
    get:
      summary: The floor table.
      parameters: [*speed_model]
      responses:
        "200":
          description: Each line's floor as piecewise cubics, and its notes' exact floors.
          content:
            application/json:
              schema:
                type: object
                required: [format, model, unit_px, max_error, clock, lines]
                properties:
                  format: &integer { type: integer }
                  model: *text
                  unit_px: &number { type: number }
                  max_error: *number
                  clock: &chart_clock { enum: [chart], description: "Times count from beat 0, without the offset." }
                  lines:
                    type: array
                    items:
                      type: object
                      required: [index, model, t, c, notes]
                      properties:
                        index: *integer
                        model: *text
                        t: &numbers { type: array, items: *number }
                        c: { type: array, items: *numbers }
                        notes: { type: object, required: [time, end_time, floor, end_floor], properties: { time: *numbers, end_time: *numbers, floor: *numbers, end_floor: *numbers } }
        default: *error
  /api/v1/charts/{id}/diff:
    parameters: *by_id
    get:
      summary: What has changed since another revision.
      parameters:
        - { name: from, in: query, required: true, schema: *text }
        - { name: match, in: query, schema: { enum: [index, content] }, description: "How lines are paired. By content, an added or removed line is one change, and the info is compared too." }
        - *lang
      responses:
        "200":
          description: The changes.
          content:
            application/json:
              schema:
                type: object
                required: [from, to, clock, counts, changes, omitted, files, findings]
                properties:
                  from: *text
                  to: *text
                  clock: *chart_clock
                  counts: { type: object, required: [added, removed, changed], properties: { added: *integer, removed: *integer, changed: *integer } }
                  changes:
                    type: array
                    items:
                      type: object
                      required: [change, kind, line, layer, beat, seconds, before, after]
                      properties:
                        change: &change { enum: [added, removed, changed] }
                        kind: { type: string, description: "note, line, bpm, offset, info, or RPE's name of an event list." }
                        line: &maybe_integer { type: [integer, "null"] }
                        from_line: { type: [integer, "null"], description: "Only with match=content. The line's number in the earlier revision. A removed line has that as its `line` too." }
                        layer: *maybe_integer
                        beat: *maybe_text
                        seconds: &maybe_number { type: [number, "null"] }
                        before: &rpe_fields { type: [object, "null"], additionalProperties: true }
                        after: *rpe_fields
                  omitted: *integer
                  moved_lines:
                    type: array
                    description: Only with match=content. Runs of `count` lines that have other numbers now. They do not count as changes.
                    items: { type: object, required: [from, to, count], properties: { from: *integer, to: *integer, count: *integer } }
                  files: { type: array, items: { type: object, required: [change, name], properties: { change: *change, name: *text } } }
                  findings:
                    type: object
                    required: [new, gone]
                    properties:
                      new: &findings { type: array, items: { $ref: "#/components/schemas/Finding" } }
                      gone: *findings
        default: *error
  /api/v1/charts/{id}/results:
    parameters: *by_id
    post:
      summary: Record how a player did on some notes. Sending them again changes nothing.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [run, notes]
              properties:
                run: *text
                player: *text
                device: { type: string, description: "An id of 1 to 64 characters that the device keeps. It tells people apart, and is no secret." }
                calibrated: { type: boolean, description: Whether the device's delay has been calibrated. }
                notes:
                  type: array
                  items:
                    type: object
                    required: [line, note, grade]
                    properties: { line: *integer, note: *integer, grade: &grade { enum: [perfect, good, bad, miss] }, error_ms: *maybe_number, rate: *number }
      responses:
        "200": { description: They are on the disk., content: { application/json: { schema: { type: object, required: [added], properties: { added: *integer } } } } }
        default: *error
  /api/v1/charts/{id}/marks:
    parameters: *by_id
    get:
      summary: The marks of the whole series, placed in this revision. Takes If-None-Match, and lists the latest 1,000.
      responses:
        "304": { description: No mark has changed. }
        "200":
          description: The marks, by position.
          content:
            application/json:
              schema: { type: object, required: [chart, clock, marks], properties: { chart: *text, clock: { enum: [music] }, marks: { type: array, items: { $ref: "#/components/schemas/Mark" } } } }
        default: *error
    patch:
      summary: Resolve a mark of the series, or open it again.
      security: *host
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [mark, resolved], properties: { mark: *text, resolved: { type: boolean } } }
      responses: { "204": { description: It is on the disk. }, default: *error }
    delete:
      summary: Delete a mark of the series with its answers, or only the given answer.
      security: *host
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [mark], properties: { mark: *text, answer: *text } }
      responses: { "204": { description: It is gone. }, default: *error }
    post:
      summary: Mark a place. Sending the mark again sets its comment.
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [mark, position], properties: { mark: *text, player: *text, device: *text, position: *number, comment: *text } }
      responses:
        "200": { description: It is on the disk., content: { application/json: { schema: { type: object, required: [mark], properties: { mark: *text } } } } }
        default: *error
  /api/v1/charts/{id}/answers:
    parameters: *by_id
    post:
      summary: Answer a mark of the series. Sending the answer again changes nothing.
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [mark, answer, comment], properties: { mark: *text, answer: *text, player: *text, device: *text, comment: *text } }
      responses:
        "200": { description: It is on the disk., content: { application/json: { schema: { type: object, required: [answer], properties: { answer: *text } } } } }
        default: *error
  /api/v1/charts/{id}/dismissed:
    parameters: *by_id
    get:
      summary: The findings that are dismissed for the series, in this revision's lines. Takes If-None-Match.
      responses:
        "304": { description: Nothing has changed. }
        "200":
          description: The findings.
          content:
            application/json:
              schema: { type: object, required: [chart, dismissed], properties: { chart: *text, dismissed: { type: array, items: { $ref: "#/components/schemas/Dismissal" } } } }
        default: *error
    post:
      summary: Dismiss a finding of this revision for the series. The body may be the whole finding.
      security: *host
      requestBody: &dismissal { content: { application/json: { schema: { $ref: "#/components/schemas/Dismissal" } } } }
      responses: { "204": { description: It is on the disk. }, default: *error }
    delete:
      summary: Bring a dismissed finding back.
      security: *host
      requestBody: *dismissal
      responses: { "204": { description: It is on the disk. }, default: *error }
  /api/v1/charts/{id}/playtest:
    parameters: *by_id
    get:
      summary: Where players miss, and how they lean. Takes If-None-Match, and lists at most 1,000 players and the latest 1,000 marks.
      description: With scope, rate or device, players are told apart by their devices, and the answer also has the fields from `scope` on.
      parameters:
        - &scope { name: scope, in: query, schema: { enum: [revision, series] }, description: "With series, the results of all revisions count, for the notes that are the same in this one." }
        - &rate { name: rate, in: query, schema: *number, description: Only the results at this rate. }
        - &device { name: device, in: query, schema: *text, description: "Only the results and marks of this device, or of the player with this name who sent no device." }
        - { name: since, in: query, schema: *text, description: "With scope=series, the id of the revision that `changes` starts from." }
        - *lang
      responses:
        "304": { description: No record has changed. }
        "200":
          description: The summary.
          content:
            application/json:
              schema:
                type: object
                required: [chart, clock, runs, results, heat_map, hardest, players, suggested_offset, marks]
                properties:
                  chart: *text
                  clock: &music_clock { enum: [music], description: Times count from the start of the music. }
                  runs: *integer
                  results: *integer
                  heat_map:
                    type: object
                    required: [bin_seconds, bins]
                    properties:
                      bin_seconds: *number
                      bins: { type: array, items: { type: object, required: [start, attempts, misses], properties: { start: *number, attempts: *integer, misses: *integer } } }
                  hardest: &missed_notes
                    type: array
                    items:
                      type: object
                      required: [line, note, type, beat, position, attempts, misses, miss_rate]
                      properties: { line: *integer, note: *integer, type: &note_type { enum: [tap, hold, flick, drag] }, beat: *text, position: *number, attempts: *integer, misses: *integer, miss_rate: *number }
                  players:
                    type: array
                    items:
                      type: object
                      required: [player, runs, perfect, good, bad, miss, median_error_ms, histogram]
                      properties:
                        player: *text
                        device: *maybe_text
                        calibrated: &maybe_flag { type: [boolean, "null"] }
                        runs: *integer
                        perfect: *integer
                        good: *integer
                        bad: *integer
                        miss: *integer
                        median_error_ms: *maybe_number
                        histogram: { type: object, required: [start_ms, bin_ms, counts], properties: { start_ms: *number, bin_ms: *number, counts: *numbers } }
                  suggested_offset: { type: [object, "null"], required: [change_ms, offset_ms], properties: { change_ms: *number, offset_ms: *number } }
                  marks: &marks
                    type: array
                    items:
                      type: object
                      description: With scope, rate or device, it has all the fields of a Mark.
                      required: [mark, player, position, beat, comment, recorded_at]
                      properties: &mark_properties
                        mark: *text
                        chart: { type: string, description: The revision that holds it. Its id is unique there. }
                        revision: { type: integer, description: The revision that it was made on. }
                        player: *text
                        device: { type: [string, "null"] }
                        by_host: *flag
                        position: { type: number, description: Seconds of the music in the revision that was asked for. }
                        beat: *text
                        comment: *text
                        recorded_at: *text
                        resolved_at: { type: [string, "null"] }
                        answers:
                          type: array
                          items:
                            type: object
                            required: [answer, player, device, by_host, comment, recorded_at]
                            properties: { answer: *text, player: *text, device: { type: [string, "null"] }, by_host: *flag, comment: *text, recorded_at: *text }
                  scope: { enum: [revision, series] }
                  revisions:
                    type: array
                    description: The revisions in scope that have any results, the newest first. Their counts obey the filter.
                    items:
                      type: object
                      required: [id, revision, runs, results, carried, last_played_at, counted]
                      properties:
                        id: *text
                        revision: *integer
                        runs: *integer
                        results: *integer
                        carried: { type: integer, description: "Of those, the ones on notes that this revision has too." }
                        last_played_at: *maybe_text
                        counted: { type: boolean, description: "False if its package cannot be read, or too many newer revisions have results." }
                  filters:
                    type: object
                    description: What rate and device can choose from, whatever they are now.
                    required: [rates, devices]
                    properties:
                      rates: { type: array, items: { type: object, required: [rate, results], properties: { rate: *number, results: *integer } } }
                      devices: { type: array, items: { type: object, required: [device, player, results], properties: { device: *text, player: *text, results: *integer } } }
                  offset_advice:
                    type: object
                    required: [offset_ms, file, field, value, people, music, players]
                    properties:
                      offset_ms: { type: number, description: "The offset now, with that of info.yml." }
                      file: { type: string, description: The chart's file. }
                      field: { type: string, description: "Where the offset stands in it: META.offset, offset, or `line 1` of a PEC file." }
                      value: { type: number, description: "The number that stands there now, in the format's own unit." }
                      people:
                        type: [object, "null"]
                        description: Null unless at least two people count, and all lean one way. `write` is the number to put in place of `value`.
                        required: [change_ms, offset_ms, write]
                        properties: { change_ms: *number, offset_ms: *number, write: *number }
                      music:
                        type: [object, "null"]
                        description: As measured from the music. Null if that has no clear answer, or the lag drifts.
                        required: [change_ms, offset_ms, write, in_doubt]
                        properties: { change_ms: *number, offset_ms: *number, write: *number, in_doubt: *flag }
                      players:
                        type: array
                        description: In the order of the summary's players.
                        items:
                          type: object
                          required: [player, device, calibrated, hits, median_ms, counted]
                          properties: { player: *text, device: *maybe_text, calibrated: *maybe_flag, hits: *integer, median_ms: *maybe_number, counted: *flag }
                  hits:
                    type: object
                    description: The timed hits by position, as three lists of one length. Of more than 4,000, an even sample. Errors are in song time, against this revision's notes.
                    required: [total, position, error_ms, player]
                    properties:
                      total: *integer
                      position: *numbers
                      error_ms: *numbers
                      player: { type: array, items: *integer, description: Indexes into `players`. }
                  changes:
                    type: [object, "null"]
                    description: What differs from `since`, or else from the earlier revision that was played last. Null if there is none in scope.
                    required: [since, revision, passages]
                    properties:
                      since: *text
                      revision: *integer
                      passages:
                        type: array
                        description: By position.
                        items:
                          type: object
                          required: [start, end, start_beat, end_beat, lines, notes, before, after]
                          properties:
                            start: *number
                            end: *number
                            start_beat: *text
                            end_beat: *text
                            lines: &integers { type: array, items: *integer }
                            notes: &changed_notes
                              type: array
                              description: The first 10 of this revision's notes there that are new, have changed, or move differently.
                              items: { type: object, required: [line, note, type, beat, position], properties: { line: *integer, note: *integer, type: *note_type, beat: *text, position: *number } }
                            before: &passage_tally
                              type: object
                              description: "`before` sums the earlier revisions that differ in the passage, and `after` those that are as this one."
                              required: [attempts, misses, revisions]
                              properties: { attempts: *integer, misses: *integer, revisions: *integers }
                            after: *passage_tally
                  spots:
                    type: array
                    description: The 50 worst passages, the worst first. They do not overlap.
                    items:
                      type: object
                      required: [start, end, start_beat, end_beat, lines, reasons, attempts, misses, notes, missed_by, lean_ms, marks, findings, omitted_findings, change]
                      properties:
                        start: *number
                        end: *number
                        start_beat: *text
                        end_beat: *text
                        lines: { type: array, items: *integer, description: "Of its missed and changed notes, the worst first; else of all its notes. At most 10." }
                        reasons: { type: array, items: { enum: [misses, lean, marks, changed] } }
                        attempts: *integer
                        misses: *integer
                        notes: *missed_notes
                        missed_by: { type: array, items: *integer, description: Indexes into `players`. }
                        lean_ms: { type: [number, "null"], description: "How much later everyone hits here than in the rest of the song; negative is earlier." }
                        marks: *marks
                        findings: *findings
                        omitted_findings: *integer
                        change:
                          type: [object, "null"]
                          description: Null unless an earlier revision differs here, and was played here.
                          required: [notes, before, after]
                          properties: { notes: *changed_notes, before: *passage_tally, after: *passage_tally }
        default: *error
  /api/v1/charts/{id}/playtest.json:
    parameters: *by_id
    get:
      summary: Every playtest record. A long answer is streamed, with no Content-Length.
      description: With scope, rate or device, a result also has the fields from `revision` on. Its line, note, beat and position are this revision's; line and note are null if the note has changed.
      parameters: [*scope, *rate, *device]
      responses:
        "200":
          description: The records.
          content:
            application/json:
              schema:
                type: object
                required: [chart, clock, results, marks]
                properties:
                  chart: *text
                  clock: *music_clock
                  results:
                    type: array
                    items:
                      type: object
                      properties:
                        { run: *text, player: *text, line: *maybe_integer, note: *maybe_integer, type: *note_type, beat: *text, position: *number, grade: *grade, error_ms: *maybe_number, rate: *number, recorded_at: *text,
                          revision: *integer, played_line: *integer, played_note: *integer, device: *maybe_text, calibrated: *maybe_flag }
                  marks: *marks
        default: *error
  /api/v1/charts/{id}/playtest.csv:
    parameters: *by_id
    get:
      summary: The same for a spreadsheet.
      parameters: [*scope, *rate, *device]
      responses: { "200": { description: The records., content: { text/csv: {} } }, default: *error }
  /api/v1/charts/{id}/replays:
    parameters: *by_id
    post:
      summary: Add pieces to a run's replay. Sending them again changes nothing.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [run, pieces]
              properties: { run: *text, player: *text, device: *text, pieces: &replay_pieces { type: array, items: { $ref: "#/components/schemas/ReplayPiece" } } }
      responses:
        "200": { description: They are on the disk., content: { application/json: { schema: { type: object, required: [added], properties: { added: *integer } } } } }
        default: *error
    get:
      summary: The replays of this revision that reach into a passage, newest first, each with the pieces that do.
      security: *host
      parameters:
        - { name: start, in: query, description: Seconds of the music., schema: *number }
        - { name: end, in: query, schema: *number }
        - { name: after, in: query, description: The `next` of the page before., schema: *text }
      responses:
        "200":
          description: One page. `revisions` are all of the series that have replays, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [chart, clock, replays, next, revisions]
                properties:
                  chart: *text
                  clock: *music_clock
                  replays:
                    type: array
                    items: { type: object, required: [run, player, device, recorded_at, pieces], properties: { run: *text, player: *text, device: *maybe_text, recorded_at: *text, pieces: *replay_pieces } }
                  next: *maybe_text
                  revisions: { type: array, items: { type: object, required: [id, revision], properties: { id: *text, revision: *integer } } }
        default: *error
  /api/v1/charts/{id}/beats:
    parameters: *by_id
    get:
      summary: Where the beats lie in the music.
      responses:
        "200":
          description: Stretches of even tempo, in order. The first also holds before its position.
          content:
            application/json:
              schema:
                type: object
                required: [chart, clock, stretches]
                properties:
                  chart: *text
                  clock: *music_clock
                  stretches: { type: array, items: { type: object, required: [beat, position, seconds_per_beat], properties: { beat: *number, position: *number, seconds_per_beat: *number } } }
        default: *error
  /api/v1/sources:
    get:
      summary: The watched folders and followed addresses.
      security: *host
      parameters: [*lang]
      responses:
        "200":
          description: Each with its state, and the report of a save that was refused.
          content:
            application/json:
              schema:
                type: object
                required: [sources]
                properties:
                  sources: { type: array, items: { $ref: "#/components/schemas/Source" } }
        default: *error
    post:
      summary: Add a source, which is remembered across restarts. Only for the host on the PC itself.
      security: *host
      requestBody: &named_source
        required: true
        content:
          application/json:
            schema: &source_name { type: object, required: [kind, source], properties: { kind: &source_kind { enum: [watch, follow] }, source: *text } }
      responses:
        "201": &source { description: "The source, as the list has it.", content: { application/json: { schema: { $ref: "#/components/schemas/Source" } } } }
        "200": *source
        default: *error
    delete:
      summary: Remove a source. Its charts stay. Only for the host on the PC itself.
      security: *host
      requestBody: *named_source
      responses: *removed
  /api/v1/sources/found:
    get:
      summary: The installations of RPE that are not watched yet. Only for the host on the PC itself.
      security: *host
      responses:
        "200":
          description: Each is ready to be added.
          content: { application/json: { schema: { type: object, required: [found], properties: { found: { type: array, items: *source_name } } } } }
        default: *error
  /api/v1/time:
    get:
      summary: The server's clock.
      responses:
        "200": { description: The time., content: { application/json: { schema: { type: object, required: [epoch, server_us], properties: { epoch: *text, server_us: *integer } } } } }
        default: *error
  /api/v1/rooms:
    get:
      summary: The rooms.
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                type: object
                required: [rooms]
                properties:
                  rooms: { type: array, items: { type: object, properties: { name: *text, chart: *maybe_text, locked: *flag, member_count: *integer } } }
        default: *error
  /api/v1/rooms/{room}:
    parameters: &by_room [{ name: room, in: path, required: true, schema: *text }]
    get:
      summary: One room, with its timeline and members.
      responses:
        "200": &room { description: The room., content: { application/json: { schema: { $ref: "#/components/schemas/Room" } } } }
        default: *error
    put:
      summary: Make or change a room.
      security: *host
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { chart: *maybe_text, locked: *flag, reload: &reload { enum: [now, pause, manual] }, sound: &room_sound { enum: [everyone, host] } } }
      responses: { "200": *room, "201": *room, default: *error }
    delete: { summary: Remove a room., security: *host, responses: *removed }
  /api/v1/rooms/{room}/control:
    parameters: *by_room
    post:
      summary: Steer the timeline.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: { enum: [play, pause, seek, rate, loop, ready_check, start, reload] }
                position: *number
                rate: *number
                start: *maybe_number
                end: *maybe_number
                run_up: *number
      responses:
        "200": { description: The new timeline., content: { application/json: { schema: { $ref: "#/components/schemas/Timeline" } } } }
        default: *error
  /api/v1/rooms/{room}/tuning:
    parameters: *by_room
    post:
      summary: Start a tuning by microphone. The host's speaker and each ready phone get a turn.
      security: *host
      responses:
        "200": { description: The turns., content: { application/json: { schema: { $ref: "#/components/schemas/Tuning" } } } }
        default: *error
  /api/v1/rooms/{room}/tuning/results:
    parameters: *by_room
    post:
      summary: End a tuning, and tell each phone what was heard of it. One that is left out gets `cancelled`.
      security: *host
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id, results]
              properties:
                id: *integer
                results:
                  type: array
                  items:
                    type: object
                    required: [member, outcome]
                    properties:
                      member: *text
                      outcome: { enum: [tuned, unheard, noisy, echo, unsteady, cancelled] }
                      offset_us: *integer
      responses: { "204": { description: Passed on. }, default: *error }
  /api/v1/rooms/{room}/ws:
    parameters: *by_room
    get: { summary: The room's WebSocket., responses: { "101": { description: Upgraded. }, default: *error } }
  /api/v1/server:
    get:
      summary: The server, and what the caller may do.
      parameters:
        - &invited_room { name: room, in: query, description: The room that the addresses lead to., schema: { type: string, default: main } }
      responses:
        "200":
          description: "`urls` are the addresses to give to players, the best first. Only the host gets `system`, `guest_seen` and `adapters`."
          content:
            application/json:
              schema:
                type: object
                required: [version, host, local, can_upload, urls]
                properties:
                  version: *text
                  host: *flag
                  local: *flag
                  can_upload: *flag
                  urls: &texts { type: array, items: *text }
                  system: { enum: [windows, linux, wsl] }
                  guest_seen: *flag
                  adapters: { type: array, items: { type: object, required: [name, kind], properties: { name: *text, kind: { enum: [wifi, ethernet, virtual, other] } } } }
        default: *error
  /api/v1/qr.svg:
    get:
      summary: The QR code of one of the server's `urls`.
      parameters: [{ name: url, in: query, schema: { type: integer, default: 0 } }, *invited_room]
      responses: { "200": { description: The code., content: { image/svg+xml: {} } }, default: *error }
  /api/v1/login:
    post:
      summary: Give a browser the host's cookie.
      security: []
      requestBody: { content: { application/json: { schema: { type: object, required: [token], properties: { token: *text } } } } }
      responses:
        "200": { description: The cookie is set., content: { application/json: { schema: { type: object, properties: { host: *flag } } } } }
        default: *error
  /api/v1/openapi.yaml:
    get: { summary: This document., security: [], responses: { "200": { description: OpenAPI 3.1., content: { application/yaml: {} } } } }
  /healthz:
    get:
      summary: Whether the server answers.
      security: []
      responses:
        "200": { description: It does., content: { application/json: { schema: { type: object, required: [status], properties: { status: *text, version: *text } } } } }
  /metrics:
    get: { summary: Prometheus metrics., responses: { "200": { description: The metrics., content: { text/plain: {} } }, default: *error } }
  /:
    get: { summary: The web app., security: [], responses: { "200": { description: Its page., content: { text/html: {} } } } }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
    code: { type: apiKey, in: query, name: code }
  responses:
    Report: { description: The report., content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } } }
    Error:
      description: A refusal. The code is stable, and the message says what to do.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties: { error: { type: object, required: [code, message], properties: { code: *text, message: *text } } }
  schemas:
    Summary:
      type: object
      required: &summary_keys [name, level, charter, composer, illustrator, format, rpe_version, speed_model, offset_seconds, lines, notes, fake_notes, music_seconds]
      properties: &summary_properties
        name: *text
        level: *text
        charter: *text
        composer: *text
        illustrator: *text
        format: { enum: [rpe, pec, official] }
        rpe_version: *maybe_integer
        speed_model: *text
        offset_seconds: *number
        lines: *integer
        notes: *integer
        fake_notes: *integer
        music_seconds: *maybe_number
    Counts: { type: object, required: [error, warning, hint], properties: { error: *integer, warning: *integer, hint: *integer } }
    Finding:
      type: object
      required: [rule, severity, breaks, message, fix]
      properties:
        rule: *text
        severity: { enum: [error, warning, hint] }
        breaks: *texts
        message: *text
        fix: *text
        file: *text
        pointer: *text
        line: *integer
        layer: *integer
        beat: *text
        seconds: { type: number, description: "Chart time, without the offset." }
        clock: *chart_clock
        music_time: { type: number, description: "The same instant, with the offset added." }
        text_line: *integer
        text_column: *integer
    Dismissal:
      type: object
      description: What makes a finding the same one in each revision. With a line, the file and the pointer do not count.
      required: [rule]
      properties: { rule: *text, line: *integer, layer: *integer, beat: *text, file: *text, pointer: *text }
    Mark:
      type: object
      required: [mark, chart, revision, player, device, by_host, position, beat, comment, recorded_at, resolved_at, answers]
      properties: *mark_properties
    Report:
      type: object
      required: &report_keys [format, validator_version, ok, id, chart, deep, timing, counts, findings, omitted]
      properties: &report_properties
        format: *integer
        validator_version: *text
        ok: *flag
        id: *maybe_text
        chart: { type: [object, "null"], required: *summary_keys, properties: *summary_properties }
        deep: *flag
        timing:
          type: [object, "null"]
          description: Null unless the check is deep, and has a clear answer.
          required: [lag_ms, suggested_offset_seconds, confidence, drift_ms, other_lag_ms, points]
          properties:
            lag_ms: { type: number, description: How much later the music's attacks come than the notes. }
            suggested_offset_seconds: *number
            confidence: *number
            drift_ms: *number
            other_lag_ms: *maybe_number
            points: { type: array, items: { type: object, required: [music_time, lag_ms], properties: { music_time: *number, lag_ms: *number } } }
        counts: { $ref: "#/components/schemas/Counts" }
        findings: *findings
        omitted: { type: object, additionalProperties: *integer }
    Source:
      type: object
      required: [kind, source, removable, state, message, chart, report]
      properties:
        kind: *source_kind
        source: *text
        removable: *flag
        state: { enum: [waiting, ok, error] }
        message: *text
        chart: *maybe_text
        report: { type: [object, "null"], required: *report_keys, properties: *report_properties }
    Chart:
      type: object
      required: [id, series, revision, source, pinned, uploaded_at, size, name, level, charter, composer, illustrator, chart, counts, music, cover]
      properties:
        id: *text
        series: *text
        revision: *integer
        source: { enum: [upload, watch, follow, demo] }
        pinned: *flag
        uploaded_at: { type: string, format: date-time }
        size: *integer
        name: *text
        level: *text
        charter: *text
        composer: *text
        illustrator: *text
        chart: { $ref: "#/components/schemas/Summary" }
        counts: { $ref: "#/components/schemas/Counts" }
        music: &named { type: [object, "null"], required: [name, sha256], properties: { name: *text, sha256: *text } }
        cover: *named
        files: { type: array, description: Left out of a list of charts., items: { type: object, required: [name, size, sha256], properties: { name: *text, size: *integer, sha256: *text } } }
    ReplayPiece:
      type: object
      description: Some seconds of a run's touches, which can be judged again by themselves. docs/replays.md has the format.
      required: [format, piece, start, end, rate, preset, mirrored, scale_x, scale_y, ends_at, judge, steps]
      properties:
        format: *integer
        piece: *text
        start: { type: number, description: Seconds of the music. }
        end: *number
        rate: *number
        preset: { enum: [standard, phira, strict] }
        mirrored: *flag
        scale_x: *number
        scale_y: *number
        ends_at: *maybe_number
        judge:
          type: object
          required: [opened, reached, unsettled, free_until]
          properties:
            opened: *integer
            reached: *integer
            unsettled: { type: array, items: { type: object, required: [note], properties: { note: *integer, grade: { enum: [perfect, good] }, error: *number, loose_since: *number } } }
            free_until: *maybe_number
        steps: { type: string, maxLength: 65536 }
    Timeline:
      type: object
      required: [type, epoch, sequence, segments]
      properties:
        type: { enum: [timeline] }
        epoch: *text
        sequence: *integer
        segments:
          type: array
          items:
            type: object
            required: [at_us, chart, position, rate, paused, loop, stop_at, run_up_until, action, by, by_host, pass]
            properties:
              at_us: *integer
              chart: *maybe_text
              position: *number
              rate: *number
              paused: *flag
              loop: { type: [object, "null"], required: [start, end], properties: { start: *number, end: *number } }
              stop_at: *maybe_number
              run_up_until: *maybe_number
              action: *text
              by: *text
              by_host: *flag
              pass: *integer
    Tuning:
      type: object
      required: [type, id, turns]
      properties:
        type: { enum: [tuning] }
        id: *integer
        turns:
          type: array
          items:
            type: object
            required: [member, rising_us, falling_us]
            properties: { member: *maybe_text, rising_us: *integer, falling_us: *integer }
    Room:
      type: object
      required: [name, chart, locked, reload, sound, pending_chart, ready_check, lead_us, server_us, timeline, member_count, members]
      properties:
        name: *text
        chart: *maybe_text
        locked: *flag
        reload: *reload
        sound: *room_sound
        pending_chart: *maybe_text
        ready_check: *flag
        lead_us: *integer
        server_us: *integer
        timeline: { $ref: "#/components/schemas/Timeline" }
        member_count: *integer
        members:
          type: array
          items:
            type: object
            required: [member, name, role, host, state, connected, chart, rtt_us, error_bound_us, score, combo, tuning]
            properties:
              member: *text
              name: *text
              role: { enum: [player, spectator] }
              host: *flag
              state: { enum: [loading, ready, playing, away] }
              connected: *flag
              chart: *maybe_text
              rtt_us: *maybe_integer
              error_bound_us: *maybe_integer
              score: *maybe_integer
              combo: *maybe_integer
              tuning: { type: [string, "null"], enum: [untuned, tuned, unheard, null] }
