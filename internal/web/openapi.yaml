openapi: 3.0.3
info:
  title: crossfoot
  version: "1"
  description: Queue PDFs and scans, and fetch their tables, checked against their own totals.
servers:
  - url: http://127.0.0.1:8080
security:
  - token: []
  - {}
paths:
  /v1/jobs:
    post:
      operationId: submitJob
      summary: Queue a file. The same bytes and options give the same job.
      description: Every field but `file` may also be given in the query. Fields override the profile, which replaces the server's settings.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary, description: "A PDF or a picture. Repeat it with as_one."}
                as_one: {type: boolean, description: "Read the files, in the order sent, as one document."}
                name: {type: string, description: What results call the file. The default is its own name.}
                batch: {type: string, maxLength: 200, description: The batch that the file comes in.}
                priority: {$ref: "#/components/schemas/Priority"}
                profile: {type: string, description: "`bank`, `invoice`, or the text of a YAML profile."}
                pages: {type: string, example: "1,3-5"}
                ocr: {type: string, enum: [auto, always, never, check]}
                lang: {type: string, example: eng+deu}
                area: {type: string, example: "36,120,576,700"}
                columns: {type: string, example: "120,300"}
                strategy: {type: string, enum: [auto, lines, text]}
                no_stitch: {type: boolean}
                locale: {type: string, example: de}
                review_below: {type: number, minimum: 0, maximum: 1}
                expect_rows: {type: integer, minimum: 0}
                expect_total: {type: array, items: {type: string, example: Amount=1234.50}}
                require_checks: {type: boolean}
                set: {type: array, items: {type: string, example: site_id=TWR-8842}}
      responses:
        "202":
          description: The job, which may have ended already.
          headers:
            Location: {schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unusable"}
        default: {$ref: "#/components/responses/Other"}
    get:
      operationId: listJobs
      summary: List jobs, newest first.
      parameters:
        - {name: state, in: query, schema: {$ref: "#/components/schemas/State"}}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: name, in: query, schema: {type: string}, description: "A part of any of the job's names, in any case."}
        - {name: batch, in: query, schema: {type: string}}
        - {name: sha256, in: query, schema: {type: string}}
        - {name: since, in: query, schema: {type: string}, description: "Created then or later: an RFC 3339 time, or a day in UTC."}
        - {name: before, in: query, schema: {type: string}, description: Created before then.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - {name: after, in: query, schema: {type: string}, description: The `next` of the page before.}
      responses:
        "200":
          description: A page of jobs.
          content:
            application/json:
              schema:
                type: object
                required: [jobs]
                properties:
                  jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: {type: string, description: Absent on the last page.}
        "400": {$ref: "#/components/responses/BadRequest"}
        default: {$ref: "#/components/responses/Other"}
  /v1/jobs/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getJob
      summary: Show a job and its progress.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Other"}
    delete:
      operationId: deleteJob
      summary: Delete a job. The file goes with its last job; its corrections stay.
      parameters:
        - {name: with_corrections, in: query, schema: {type: boolean}, description: "Delete the corrections too, unless another job has the file."}
      responses:
        "204": {description: The job is gone.}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Other"}
  /v1/jobs/{id}/result:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getResult
      summary: Fetch the result, with corrections applied.
      parameters:
        - {name: format, in: query, schema: {$ref: "#/components/schemas/Format"}}
        - {name: name, in: query, schema: {type: string}, description: Which of the job's names to put in. The default is the first.}
        - {name: table, in: query, schema: {type: string, example: "1,last"}}
        - {name: set, in: query, schema: {type: array, items: {type: string}}}
        - {name: delimiter, in: query, schema: {type: string, example: tab}}
        - {name: as_printed, in: query, schema: {type: boolean}}
        - {name: data_only, in: query, schema: {type: boolean}}
        - {name: source_columns, in: query, schema: {type: boolean}}
        - {name: flags_column, in: query, schema: {type: boolean}}
        - {name: bom, in: query, schema: {type: boolean}}
      responses:
        "200":
          description: The bytes that `crossfoot extract` gives.
          headers:
            Crossfoot-Status: {schema: {$ref: "#/components/schemas/Status"}}
          content:
            application/json: {schema: {type: object}}
            text/plain: {}
            text/csv: {}
            text/html: {}
            text/markdown: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NoJob"}
        "409": {$ref: "#/components/responses/WrongState"}
        "422": {$ref: "#/components/responses/Unusable"}
        default: {$ref: "#/components/responses/Other"}
  /v1/jobs/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: cancelJob
      summary: Stop a job that is queued or running.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "404": {$ref: "#/components/responses/NoJob"}
        "409": {$ref: "#/components/responses/WrongState"}
        default: {$ref: "#/components/responses/Other"}
  /v1/jobs/{id}/retry:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: retryJob
      summary: Read the missing and failed pages of a job that has ended.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "404": {$ref: "#/components/responses/NoJob"}
        "409": {$ref: "#/components/responses/WrongState"}
        default: {$ref: "#/components/responses/Other"}
  /v1/jobs/{id}/rerun:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: rerunJob
      summary: Give an older job's file to this version. The answer is the new job.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Other"}
  /v1/batches:
    get:
      operationId: listBatches
      summary: Give the account of every batch, the one that last got a file first.
      responses:
        "200":
          description: The accounts.
          content:
            application/json:
              schema:
                type: object
                required: [batches]
                properties:
                  batches: {type: array, items: {$ref: "#/components/schemas/Account"}}
        default: {$ref: "#/components/responses/Other"}
  /v1/batches/{batch}:
    parameters: [{$ref: "#/components/parameters/batch"}]
    get:
      operationId: getBatch
      summary: Give a batch's account, and name its skipped files.
      responses:
        "200": {description: The account., content: {application/json: {schema: {$ref: "#/components/schemas/Account"}}}}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Other"}
  /v1/batches/{batch}/result:
    parameters: [{$ref: "#/components/parameters/batch"}]
    get:
      operationId: getBatchResult
      summary: Fetch a batch's results, as a zip or combined. An outage on the way breaks the connection off.
      parameters:
        - {name: format, in: query, schema: {$ref: "#/components/schemas/Format"}}
        - {name: combine, in: query, schema: {type: boolean}, description: "One result, as `extract --combine` gives."}
        - {name: table, in: query, schema: {type: string, example: "1,last"}}
        - {name: set, in: query, schema: {type: array, items: {type: string}}}
        - {name: delimiter, in: query, schema: {type: string, example: tab}}
        - {name: as_printed, in: query, schema: {type: boolean}}
        - {name: data_only, in: query, schema: {type: boolean}}
        - {name: source_columns, in: query, schema: {type: boolean}}
        - {name: flags_column, in: query, schema: {type: boolean}}
        - {name: bom, in: query, schema: {type: boolean}}
      responses:
        "200":
          description: A zip with each result and `batch.account.csv`, or the combined result.
          content:
            application/zip: {}
            application/json: {schema: {type: object}}
            text/plain: {}
            text/csv: {}
            text/html: {}
            text/markdown: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NoJob"}
        "422": {$ref: "#/components/responses/Unusable"}
        default: {$ref: "#/components/responses/Other"}
  /v1/openapi.yaml:
    get:
      operationId: describe
      summary: This file.
      responses:
        "200": {description: The description of the API., content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Other"}
  /metrics:
    get:
      operationId: metrics
      summary: Figures for Prometheus.
      responses:
        "200": {description: The text exposition format., content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Other"}
  /healthz:
    get:
      operationId: alive
      summary: Whether the process answers.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Health"}
  /readyz:
    get:
      operationId: ready
      summary: Whether it reaches Redis and the store, has room there and in TMPDIR, and is not draining.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Health"}
        "503": {$ref: "#/components/responses/Health"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: Needed if the server was given a token.}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string, pattern: "^[0-9a-f]{32}$"}}
    batch: {name: batch, in: path, required: true, schema: {type: string}}
  responses:
    Job:
      description: The job.
      content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    Health:
      description: The verdict.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, enum: [ok, draining, no_redis, no_store, store_full, tmpdir_full]}
    BadRequest:
      description: A parameter is unknown or wrong.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NoJob:
      description: There is no such job or batch.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    WrongState:
      description: The job's state does not allow it.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooLarge:
      description: The upload is over a limit.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unusable:
      description: The file is empty, or records were asked for and cannot be sealed.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Other:
      description: 401 without the token, 403 for another site's page or host name, 503 while Redis or the store is out.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    State: {type: string, enum: [queued, running, done, failed, cancelled]}
    Status: {type: string, enum: [needs_review, unverified, reviewed, verified, no_tables]}
    Priority: {type: string, enum: [auto, urgent, bulk]}
    Kind: {type: string, enum: [missing, empty, damaged, locked, unsupported, over_limit, bad_option]}
    Format: {type: string, default: json, enum: [table, json, csv, long, xlsx, html, md, records, report]}
    Account:
      type: object
      description: Each file that was found is counted once, from `skipped` to `no_tables`.
      required: [batch, found]
      properties:
        batch: {type: string}
        found: {type: integer}
        skipped: {type: integer, description: Files that became no job.}
        copies: {type: integer, description: Files with the bytes of another of the batch.}
        queued: {type: integer}
        running: {type: integer}
        failed: {type: integer}
        cancelled: {type: integer}
        to_review: {type: integer}
        unverified: {type: integer}
        reviewed: {type: integer}
        verified: {type: integer}
        no_tables: {type: integer}
        delivered: {type: integer, description: Results that the output folder and the webhook have.}
        skips: {type: array, items: {type: object, properties: {name: {type: string}, why: {type: string}}}}
    Problem:
      type: object
      required: [error]
      properties:
        error: {type: string}
        kind: {$ref: "#/components/schemas/Kind"}
    Job:
      type: object
      required: [id, state, names, sha256, engine, priority, round, created, pages, pages_read]
      properties:
        id: {type: string}
        state: {$ref: "#/components/schemas/State"}
        names: {type: array, items: {type: string}, description: "Every name that the file came under, oldest first."}
        batches: {type: array, items: {type: string}}
        sha256: {type: string}
        engine: {type: string, description: The version that reads it.}
        priority: {$ref: "#/components/schemas/Priority"}
        round: {type: integer, description: "1, and one more for each retry that was asked for."}
        created: {type: string, format: date-time}
        started: {type: string, format: date-time}
        ended: {type: string, format: date-time}
        pages: {type: integer, description: 0 until a worker has opened the file.}
        pages_read: {type: integer}
        error: {type: string}
        error_kind: {$ref: "#/components/schemas/Kind"}
        summary: {$ref: "#/components/schemas/Summary"}
        delivered: {type: boolean, description: The output folder and the webhook have the result as it now stands.}
        known: {type: boolean, description: "In the answer to an upload: the file had this job already."}
    Summary:
      type: object
      description: The corrected result of a job that is done.
      required: [status, tables, flagged, failed_checks]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        tables: {type: integer}
        flagged: {type: integer, description: Cells left to review.}
        failed_checks: {type: integer}
        notes: {type: integer, description: "All else that needs a person, such as flagged pages."}
        stuck: {type: integer, description: The notes that are failed pages or corrections that fit nowhere.}
        figures: {type: integer, description: "All delivered figures, which an audit draws from."}
        unflagged: {type: integer, description: Figures with no flag that nobody has looked at.}
        audit: {type: object, description: This document's share of the audit.}
        failed_pages: {type: array, items: {type: integer}}
        problems: {type: array, items: {type: string}, description: The first ten ways in which the tables miss the record schema.}
