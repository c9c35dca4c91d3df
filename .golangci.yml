version: "2"
run:
  build-tags: [customenv]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocognit, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    gocognit:
      min-complexity: 35
    misspell:
      ignore-rules: [transportar, importes, autor, adresse, balence, conceptos, decembre, quantite]
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        page:
          files: ["**/page/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        table:
          files: ["**/table/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/crossfoot/crossfoot/page]
        geometry:
          files: ["**/geometry/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/crossfoot/crossfoot, desc: geometry works on pages alone}]
          allow:
            - github.com/crossfoot/crossfoot/page
            - github.com/crossfoot/crossfoot/table
            - github.com/crossfoot/crossfoot/geometry
            - github.com/crossfoot/crossfoot/internal/cores
            - github.com/crossfoot/crossfoot/internal/packed
            - github.com/crossfoot/crossfoot/internal/print
        reconcile:
          files: ["**/reconcile/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/crossfoot/crossfoot, desc: reconcile works on tables alone}]
          allow:
            - github.com/crossfoot/crossfoot/page
            - github.com/crossfoot/crossfoot/table
            - github.com/crossfoot/crossfoot/reconcile
            - github.com/crossfoot/crossfoot/internal/cores
            - github.com/crossfoot/crossfoot/internal/packed
            - github.com/crossfoot/crossfoot/internal/print
        readers:
          files: ["**/structtree/**", "**/vision/**", "**/ocr/**", "**/internal/source/**", "!**/internal/source/routing/**", "**/internal/print/**", "!**/internal/print/plaintext/**", "!$test"]
          deny:
            - {pkg: github.com/crossfoot/crossfoot/table, desc: readers deliver pages}
            - {pkg: github.com/crossfoot/crossfoot/geometry, desc: readers deliver pages}
            - {pkg: github.com/crossfoot/crossfoot/reconcile, desc: readers deliver pages}
            - {pkg: github.com/crossfoot/crossfoot/internal/pipeline, desc: the flow has no loops back}
        outputs:
          files: ["**/internal/output/**", "**/internal/review/**", "**/internal/queue/store/**", "!$test"]
          deny:
            - {pkg: github.com/crossfoot/crossfoot/worker, desc: the flow has no loops back}
            - {pkg: github.com/crossfoot/crossfoot/internal/web, desc: the flow has no loops back}
            - {pkg: github.com/crossfoot/crossfoot/internal/source/routing, desc: outputs need no native code}
        gocv:
          files: ["$all", "!**/vision/**"]
          deny: [{pkg: gocv.io/x/gocv, desc: only vision uses OpenCV}]
        gosseract:
          files: ["$all", "!**/ocr/**"]
          deny: [{pkg: github.com/otiai10/gosseract, desc: only ocr uses Tesseract}]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
