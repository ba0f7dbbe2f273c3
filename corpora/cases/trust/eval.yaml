version: 1
profile: trust
needs: [eval]
shared:
  carries_on: &carries_on {tool: eval_ruby, args: {code: 6 * 7}, expect: "42"}
cases:
  - id: eval/closed-to-any-process
    title: A client that has proved nothing cannot run Ruby
    rule: TRUST-6
    steps: [{connect: hello}, {tool: eval_ruby, args: {code: 1 + 1}, error: -32010}]

  - id: eval/last-value
    title: The result is the last value, as plain text
    rule: EVAL-1
    steps: [*carries_on]

  - id: eval/string-is-not-quoted
    title: A string comes back as it is, not inspected or wrapped in JSON
    rule: EVAL-1
    steps: [{tool: eval_ruby, args: {code: "room = '客厅'\n%(the \"#{room}\")"}, expect: the "客厅"}]

  - id: eval/nil-is-empty
    title: nil is the empty text
    rule: EVAL-1
    steps: [{tool: eval_ruby, args: {code: nil}, expect: ""}]

  - id: eval/locals-do-not-persist
    title: A local variable is gone by the next call
    rule: EVAL-1
    steps:
      - {tool: eval_ruby, args: {code: left_behind = 1}}
      - {tool: eval_ruby, args: {code: "defined?(left_behind).inspect"}, expect: nil}

  - id: eval/sees-the-model-in-inches
    title: Ruby finds what a tool made, in SketchUp's inches
    rule: EVAL-1
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [254, 10, 10]}, as: cube}
      - tool: eval_ruby
        args: {code: "Sketchup.active_model.find_entity_by_id(${cube.id}).bounds.width.to_f.round(6)"}
        expect: "10.0"

  - id: eval/edits-the-model
    title: A tool finds what Ruby made
    rule: EVAL-1
    steps:
      - tool: eval_ruby
        args:
          code: |
            group = Sketchup.active_model.entities.add_group
            group.entities.add_face([0, 0, 1], [1, 0, 1], [1, 2, 1], [0, 2, 1]).pushpull(3)
            group.entityID
        as: id
      - {tool: get_component_info, args: {id: $id}, expect: {bbox_mm: {min: [0, 0, 25.4], max: [25.4, 50.8, 101.6]}}}

  - id: eval/printing-is-not-the-result
    title: What the code prints reaches neither the result nor the wire
    rule: EVAL-1
    steps: [{tool: eval_ruby, args: {code: "print ''; puts; :done"}, expect: done}, {socket: silent}]

  - id: eval/code-missing
    title: The code is required
    rule: EVAL-1
    steps: [{tool: eval_ruby, error: -32602}]

  - id: eval/exception
    title: An exception is reported by its class and message
    rule: EVAL-2
    steps:
      - {tool: eval_ruby, args: {code: "raise ArgumentError, 'too wide'"}, error: {code: -32603, message: {$contains: "ArgumentError: too wide"}}}
      - *carries_on

  - id: eval/syntax-error
    title: A syntax error, which a plain rescue misses
    rule: EVAL-2
    steps: [{tool: eval_ruby, args: {code: "def ("}, error: {code: -32603, message: {$contains: SyntaxError}}}, *carries_on]

  - id: eval/exit
    title: exit ends the code, not the bridge
    rule: EVAL-2
    steps: [{tool: eval_ruby, args: {code: exit}, error: {code: -32603, message: {$contains: SystemExit}}}, *carries_on]

  - id: eval/endless-recursion
    title: A stack overflow is an error like any other
    rule: EVAL-2
    steps:
      - {tool: eval_ruby, args: {code: "deeper = -> { deeper.call }; deeper.call"}, error: {code: -32603, message: {$contains: SystemStackError}}}
      - *carries_on

  - id: eval/message-is-not-utf8
    title: An exception whose message is not UTF-8 still gets a reply
    rule: EVAL-2
    steps: [{tool: eval_ruby, args: {code: 'raise "\xff".b'}, error: -32603}, *carries_on]

  - id: eval/raising-aborts-its-operation
    title: Code that raises inside its own operation leaves nothing
    rule: EVAL-3
    steps:
      - tool: eval_ruby
        args:
          code: |
            model = Sketchup.active_model
            model.start_operation('Half', true)
            model.entities.add_group.entities.add_line([0, 0, 0], [1, 0, 0])
            raise 'half way'
        model: unchanged
        error: {code: -32603, message: {$contains: aborted}, data: {operation_aborted: true, edits_kept: 0}}

  - id: eval/raising-after-its-own-abort
    title: Code that aborts before it raises has kept nothing
    rule: EVAL-3
    steps:
      - tool: eval_ruby
        args:
          code: |
            model = Sketchup.active_model
            model.start_operation('Half', true)
            model.entities.add_group.entities.add_line([0, 0, 0], [1, 0, 0])
            model.abort_operation
            raise 'half way'
        model: unchanged
        error: {message: "RuntimeError: half way", data: {operation_aborted: false, edits_kept: 0}}

  - id: eval/raising-says-what-was-kept
    title: The error counts the edits that were finished before it
    rule: EVAL-3
    needs: [scratch]
    steps:
      - tool: eval_ruby
        args:
          code: |
            model = Sketchup.active_model
            2.times { |x| model.entities.add_cpoint([x, 0, 0]) }
            model.start_operation('Half', true)
            model.entities.add_cpoint([2, 0, 0])
            raise 'half way'
        model: any
        error: {message: {$contains: 2 edits}, data: {operation_aborted: true, edits_kept: 2}}

  - id: eval/raising-spares-the-step-before
    title: A transparent operation is kept, since aborting it would revert the step before
    rule: EVAL-3
    needs: [scratch]
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [10, 10, 10]}, as: cube}
      - tool: eval_ruby
        args:
          code: |
            model = Sketchup.active_model
            model.start_operation('Half', true, false, true)
            model.find_entity_by_id(${cube.id}).name = 'renamed'
            raise 'half way'
        model: any
        error: {data: {operation_aborted: false, edits_kept: 1}}
      - {tool: get_component_info, args: {id: $cube.id}, expect: {name: renamed}}

  - id: eval/open-operation-is-committed
    title: An operation that the code leaves open is committed, so nothing later can abort it
    rule: EVAL-3
    needs: [scratch]
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [10, 10, 10]}, as: cube}
      - tool: eval_ruby
        args: {code: "m = Sketchup.active_model; m.start_operation('Open', true); m.find_entity_by_id(${cube.id}).name = 'renamed'"}
      - {tool: eval_ruby, args: {code: Sketchup.active_model.abort_operation}}
      - {tool: get_component_info, args: {id: $cube.id}, expect: {name: renamed}}
