openapi: 3.1.0
info:
  title: inarow
  description: The referee for k-in-a-row games. Rows and columns count from 0, and row 0 is the top. A body is read as JSON whatever its `Content-Type`. An unknown field is refused, a `null` one is absent, and enum words are read in any letter case.
  license:
    name: MIT
    identifier: MIT
  version: 0.1.0
servers:
- url: /
paths:
  /validate:
    post:
      tags:
      - judging
      summary: Can play from the empty board reach this one?
      description: The answer is exact. Only a valid board has a verdict.
      operationId: validate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ValidateRequest'
        required: true
      responses:
        '200':
          description: Whether the board is reachable.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Validity'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_board`, `invalid_request`, `invalid_rules`, `search_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /winner:
    post:
      tags:
      - judging
      summary: Who won this list of moves, or this board?
      operationId: winner
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WinnerRequest'
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Judgement'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`cell_occupied`, `column_full`, `floating_stone`, `game_over`, `invalid_board`, `invalid_request`, `invalid_rules`, `move_limit`, `not_your_turn`, `out_of_bounds`, `search_limit`, `unreachable_board`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /winning-move:
    post:
      tags:
      - judging
      summary: Did the mark at this point complete a line?
      description: Any positive 64-bit integer is a player and any rectangle will do. Neither counts nor turn order are checked.
      operationId: winning_move
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WinningMoveRequest'
        required: true
      responses:
        '200':
          description: The lines through the point.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WinningMove'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`empty_cell`, `invalid_board`, `invalid_request`, `invalid_rules`, `out_of_bounds`, `search_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /import:
    post:
      tags:
      - judging
      summary: Judge a psq, SGF or text file.
      operationId: import
      parameters:
      - name: format
        in: query
        description: It is needed for `text`, and where a file's first bytes do not tell.
        required: false
        schema:
          type: string
          enum:
          - psq
          - sgf
          - text
          - pgn
      - name: rules
        in: query
        description: A preset's name, or rules as a JSON object. The default is what the file names, or else `gomoku`.
        required: false
        schema:
          type: string
      - name: game
        in: query
        description: Which of the file's games to read. The default is the first. In `text` that is no single game, it names a line.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 1
      - name: letters
        in: query
        description: How `text` names its columns.
        required: false
        schema:
          type: string
          enum:
          - all
          - skip_i
      requestBody:
        description: The file, in any encoding.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
        required: true
      responses:
        '200':
          description: The verdict, with the rules and the moves.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Imported'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`cell_occupied`, `column_full`, `floating_stone`, `game_over`, `invalid_record`, `invalid_request`, `invalid_rules`, `move_limit`, `not_your_turn`, `out_of_bounds`, `search_limit`, `unreachable_board`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /analyze:
    post:
      tags:
      - judging
      summary: What is the best move, and who wins with best play?
      operationId: analyze
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
        required: true
      responses:
        '200':
          description: What the search found in its time, or with `stream` the events.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
            text/event-stream:
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`cell_occupied`, `column_full`, `floating_stone`, `game_over`, `invalid_board`, `invalid_request`, `invalid_rules`, `move_limit`, `not_your_turn`, `out_of_bounds`, `search_limit`, `unreachable_board`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /review:
    post:
      tags:
      - judging
      summary: How good was each move, and where was the game lost?
      operationId: review
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
        required: true
      responses:
        '200':
          description: What the search found in its time.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`cell_occupied`, `column_full`, `floating_stone`, `game_over`, `invalid_request`, `move_limit`, `not_your_turn`, `out_of_bounds`, `search_limit`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games:
    post:
      tags:
      - games
      summary: Start a game.
      description: With a user's credential, the creator of a seated game sits as that user.
      operationId: create_game
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: The new game. A seated one comes with `seat` and `invite`.
          headers:
            Location:
              schema:
                type: string
              description: The game's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          links:
            abort:
              operationId: abort
              parameters:
                id: $response.body#/id
            choose:
              operationId: choose
              parameters:
                id: $response.body#/id
            claim:
              operationId: claim
              parameters:
                id: $response.body#/id
            delete_game:
              operationId: delete_game
              parameters:
                id: $response.body#/id
            draw:
              operationId: draw
              parameters:
                id: $response.body#/id
            end_game:
              operationId: end_game
              parameters:
                id: $response.body#/id
            events:
              operationId: events
              parameters:
                id: $response.body#/id
            get_game:
              operationId: get_game
              parameters:
                id: $response.body#/id
            join:
              operationId: join
              parameters:
                id: $response.body#/id
            legal_moves:
              operationId: legal_moves
              parameters:
                id: $response.body#/id
            list_moves:
              operationId: list_moves
              parameters:
                id: $response.body#/id
            make_move:
              operationId: make_move
              parameters:
                id: $response.body#/id
            pass_turn:
              operationId: pass_turn
              parameters:
                id: $response.body#/id
            presence:
              operationId: presence
              parameters:
                id: $response.body#/id
            record:
              operationId: record
              parameters:
                id: $response.body#/id
            rematch:
              operationId: rematch
              parameters:
                id: $response.body#/id
            remove_game:
              operationId: remove_game
              parameters:
                id: $response.body#/id
            resign:
              operationId: resign
              parameters:
                id: $response.body#/id
            say:
              operationId: say
              parameters:
                id: $response.body#/id
            undo:
              operationId: undo
              parameters:
                id: $response.body#/id
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`, `guests_unrated`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`cell_occupied`, `column_full`, `floating_stone`, `game_over`, `invalid_board`, `invalid_request`, `invalid_rules`, `move_limit`, `not_your_turn`, `out_of_bounds`, `search_limit`, `unreachable_board`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}:
    get:
      tags:
      - games
      summary: Read a game.
      operationId: get_game
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: after
        in: query
        description: Wait up to 25 seconds for a version later than this one, then answer 200 either way.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: presence
        in: query
        description: With a seat's credential, that seat counts as connected during the wait.
        required: false
        schema:
          type: boolean
      - name: If-None-Match
        in: header
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The game.
          headers:
            ETag:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '304':
          description: The game is as it was. A game with a clock never is.
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - hosting
      summary: Delete a game.
      description: A seated game can be deleted only from one of its seats, and only while another is free.
      operationId: delete_game
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      responses:
        '204':
          description: The game is gone.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_in_play`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/join:
    post:
      tags:
      - hosting
      summary: Take the next free seat, or accept a challenge.
      description: 'The game must have been created with `"access": "seats"`, whose answer has the `invite`.'
      operationId: join
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
        required: true
      responses:
        '200':
          description: The game, with `seat`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`, `invalid_invite`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_full`, `game_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /join:
    post:
      tags:
      - hosting
      summary: Take a seat in the game of a join code.
      description: After ten wrong codes in a minute, an address or a signed-in user is refused whatever it sends.
      operationId: join_by_code
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
        required: true
      responses:
        '200':
          description: The game, with `seat`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_full`, `game_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/move:
    post:
      tags:
      - games
      summary: Place a stone.
      operationId: make_move
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`not_your_seat`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`cell_occupied`, `column_full`, `game_over`, `not_your_turn`, `stale_version`, `waiting_for_players`, `wrong_step`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`floating_stone`, `idempotency_key_reused`, `invalid_request`, `move_limit`, `out_of_bounds`, `outside_zone`, `search_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/pass:
    post:
      tags:
      - games
      summary: Pass, where the rules have `passes`.
      description: Two passes in a row draw the game.
      operationId: pass_turn
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PassRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`not_your_seat`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `not_your_turn`, `stale_version`, `waiting_for_players`, `wrong_step`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`, `search_limit`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/undo:
    post:
      tags:
      - games
      summary: Take back a move.
      description: |-
        An open game loses one stone at once, and reopens if that stone had ended it. In a seated game this is an offer:
        when all have made it, play goes back to before the first asker's last move.
      operationId: undo
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UndoRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `nothing_to_undo`, `official_game`, `stale_version`, `waiting_for_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/draw:
    post:
      tags:
      - games
      summary: Offer a draw.
      description: When all have offered, the game is drawn.
      operationId: draw
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`not_your_seat`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `stale_version`, `waiting_for_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/resign:
    post:
      tags:
      - games
      summary: Resign.
      description: With more than two players this aborts a seated game, and is refused in an open one.
      operationId: resign
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResignRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`not_your_seat`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `stale_version`, `waiting_for_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/events:
    get:
      tags:
      - games
      summary: Follow a game as server-sent events.
      description: |-
        Each message's `id` is the version and its `data` the whole game. The stream opens with the current game,
        skips to the latest for a slow reader, and ends after a game that cannot be reopened.
      operationId: events
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: ping
        in: query
        description: Always open with the game, and send an event named `ping` every 10 seconds, so that a dead connection can be noticed.
        required: false
        schema:
          type: boolean
      - name: past_end
        in: query
        description: Stay open after the game's end, to hear of a rematch.
        required: false
        schema:
          type: boolean
      - name: presence
        in: query
        description: Also send events named `presence` and `say`. With a seat's credential, that seat counts as connected.
        required: false
        schema:
          type: boolean
      - name: Last-Event-ID
        in: header
        description: The version last seen.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The stream.
          content:
            text/event-stream:
              schema:
                type: string
        '204':
          description: '`Last-Event-ID` is at or after the game''s end, so do not reconnect.'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/moves:
    get:
      tags:
      - games
      summary: List the moves made, oldest first.
      operationId: list_moves
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: from
        in: query
        description: The first move wanted, counting from 0.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: limit
        in: query
        description: The most moves wanted.
        required: false
        schema:
          type: integer
          default: 1000
          maximum: 10000
          minimum: 0
      - name: times
        in: query
        description: Give each move its `at`.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: One page of moves.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MovePage'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/legal-moves:
    get:
      tags:
      - games
      summary: List the legal moves, on a board of up to 10,000 cells.
      operationId: legal_moves
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The points open to the player to move.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LegalMoves'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`search_limit`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/record:
    get:
      tags:
      - games
      summary: Write a game as a file.
      operationId: record
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is the string form of `moves`. `pgn` is only read.'
        required: true
        schema:
          type: string
          enum:
          - psq
          - sgf
          - text
          - pgn
      responses:
        '200':
          description: The record.
          content:
            text/plain:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/choose:
    post:
      tags:
      - hosting
      summary: Take a step of the opening that places no stone.
      description: At each swap of colours, the two seats trade numbers.
      operationId: choose
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChooseRequest'
        required: true
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `not_your_turn`, `stale_version`, `waiting_for_players`, `wrong_step`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_offer`, `invalid_request`, `move_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/abort:
    post:
      tags:
      - hosting
      summary: Call off a seated game in which someone has yet to move, or decline a challenge.
      operationId: abort
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AbortRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_in_play`, `game_over`, `official_game`, `stale_version`, `waiting_for_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/claim:
    post:
      tags:
      - hosting
      summary: Take a fast game from an opponent who has been gone for 30 seconds.
      description: It must be their turn, and both must have moved. The game ends as if their time had run out.
      operationId: claim
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AbortRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`cannot_claim`, `game_over`, `stale_version`, `waiting_for_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/rematch:
    post:
      tags:
      - hosting
      summary: Offer to play a finished seated game again.
      description: When all have offered, `rematch` names a new game with each seat moved on by one. The same credentials act in it.
      operationId: rematch
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: |-
          Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
          answers with the game as it now stands and `Idempotent-Replayed: true`.
        required: false
        schema:
          type: string
          maxLength: 128
          minLength: 1
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
      responses:
        '200':
          description: The game as it now stands.
          headers:
            Idempotent-Replayed:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`, `guests_unrated`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_in_play`, `game_over`, `official_game`, `stale_version`, `waiting_for_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`idempotency_key_reused`, `invalid_request`, `move_limit`, `search_limit`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/presence:
    get:
      tags:
      - games
      summary: Who is connected?
      operationId: presence
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Each player's state.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presence'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/say:
    post:
      tags:
      - hosting
      summary: Say a phrase to those who follow with `presence=true`.
      description: Nothing is stored. A seat may say one thing in three seconds.
      operationId: say
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SayRequest'
        required: true
      responses:
        '204':
          description: It has been said.
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /match:
    post:
      tags:
      - users
      summary: Find an opponent, as a user.
      description: |-
        While `open_seats` is above 0, follow the game: it starts when others come, or is aborted after 60 seconds.
        Until you have moved in it or it has ended, asking again answers with the same game.
      operationId: quick_match
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchRequest'
      responses:
        '200':
          description: The game, with `seat`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`, `guests_unrated`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_rules`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /admin/games/{id}/end:
    post:
      tags:
      - admin
      summary: End an unfinished game, by adjudication or by calling it off.
      operationId: end_game
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EndRequest'
        required: true
      responses:
        '200':
          description: The finished game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /admin/games/{id}:
    delete:
      tags:
      - admin
      summary: Delete any game, with its unsent webhooks.
      operationId: remove_game
      parameters:
      - name: id
        in: path
        description: The game's id.
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: Act only if the game still has this `ETag`.
        required: false
        schema:
          type: string
      responses:
        '204':
          description: The game is gone.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /guests:
    post:
      tags:
      - users
      summary: Become a user, with no account.
      operationId: create_guest
      responses:
        '201':
          description: The guest. Nothing is stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guest'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /admin/games:
    get:
      tags:
      - admin
      summary: List every seated game, newest first.
      operationId: list_all_games
      parameters:
      - name: status
        in: query
        description: |-
          `playing` includes games that wait for players. The default is that and `over`.
          `challenged` lists the challenges that await an answer.
        required: false
        schema:
          type: string
          enum:
          - playing
          - over
          - challenged
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
      - name: cursor
        in: query
        description: From the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: One page of games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me/games:
    get:
      tags:
      - users
      summary: List your games, newest first.
      operationId: my_games
      parameters:
      - name: status
        in: query
        description: |-
          `playing` includes games that wait for players. The default is that and `over`.
          `challenged` lists the challenges that await an answer.
        required: false
        schema:
          type: string
          enum:
          - playing
          - over
          - challenged
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
      - name: cursor
        in: query
        description: From the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: One page of games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /admin/users/{user}/games:
    get:
      tags:
      - admin
      summary: List a user's games, newest first.
      operationId: list_users_games
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      - name: status
        in: query
        description: |-
          `playing` includes games that wait for players. The default is that and `over`.
          `challenged` lists the challenges that await an answer.
        required: false
        schema:
          type: string
          enum:
          - playing
          - over
          - challenged
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
      - name: cursor
        in: query
        description: From the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: One page of games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me/events:
    get:
      tags:
      - users
      summary: Follow all your games and challenges as server-sent events.
      description: |-
        An event named `game` has one of them whenever it is created, changes or ends, and `deleted` has the `id` of an
        unfinished one that is no more. `rating` has `game`, `rules`, `rating` and `change` after a rated game.
        `tournament` has the `id` and `version` of one that you are in, at the start and on each change. `ping` comes every 10 seconds.
        The stream opens with your newest 100 unfinished games and 20 challenges. While it is open, your seats count as connected.
        It ends when your JWT expires.
      operationId: my_events
      responses:
        '200':
          description: The stream.
          content:
            text/event-stream:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me/blocks:
    get:
      tags:
      - users
      summary: List the users that you block.
      operationId: list_blocks
      responses:
        '200':
          description: Their ids.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Blocks'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me/blocks/{user}:
    put:
      tags:
      - users
      summary: Block a user, up to 1,000 of them.
      description: Quick match never pairs the two of you, and you are not shown their challenges. They are not told.
      operationId: block
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: They are blocked.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - users
      summary: Unblock a user.
      operationId: unblock
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: They are not blocked.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me/link:
    post:
      tags:
      - users
      summary: Take over a guest's games, once signed in.
      description: The user also gets the guest's tournaments, blocks and bans, and each rating that they lack. The token then acts only in the seats that it held.
      operationId: link_guest
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
        required: true
      responses:
        '204':
          description: The guest is this user.
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`already_linked`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me:
    get:
      tags:
      - users
      summary: Read your ratings.
      operationId: my_profile
      responses:
        '200':
          description: Your profile.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - users
      summary: Delete your account.
      description: Your unfinished games are aborted or resigned. Your opponents keep them all, with nulls in your seat.
      operationId: delete_me
      responses:
        '204':
          description: Nothing stored names you.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /admin/users/{user}:
    delete:
      tags:
      - admin
      summary: Erase a user.
      operationId: erase_user
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      - name: games
        in: query
        description: With `keep`, it is as `DELETE /me`. The default deletes each of their games, for all its players.
        required: false
        schema:
          type: string
          enum:
          - delete
          - keep
      responses:
        '204':
          description: Nothing stored names the user.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /admin/users/{user}/ban:
    put:
      tags:
      - admin
      summary: Ban a user from new seats, tournaments and leaderboards.
      operationId: ban
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The user is banned.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - admin
      summary: Lift a ban.
      operationId: unban
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The user is not banned.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /users/{user}:
    get:
      tags:
      - ratings
      summary: Read a user's ratings.
      operationId: get_profile
      parameters:
      - name: user
        in: path
        description: A JWT's `sub`, or a guest's id.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The profile. Someone unknown has no ratings.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /leaderboards/{preset}:
    get:
      tags:
      - ratings
      summary: List the best in a preset.
      description: Provisional ratings and banned users are left out.
      operationId: get_leaderboard
      parameters:
      - name: preset
        in: path
        description: The preset's name.
        required: true
        schema:
          type: string
          enum:
          - tic-tac-toe
          - connect-four
          - gomoku
          - gomoku-standard
          - renju
          - caro
          - connect6
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
      - name: cursor
        in: query
        description: From the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: One page, the best first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /live:
    get:
      tags:
      - ratings
      summary: List rated games to watch.
      operationId: live_games
      responses:
        '200':
          description: Up to 20 in play, by their players' mean rating.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LiveGames'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tournaments:
    get:
      tags:
      - tournaments
      summary: List the tournaments that the operator has listed.
      operationId: list_tournaments
      responses:
        '200':
          description: The newest first, each until a day after its end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentList'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - tournaments
      summary: Make a tournament, as a user or with the admin key.
      description: Its organiser does not play unless they join it too.
      operationId: create_tournament
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
        required: true
      responses:
        '201':
          description: The new tournament.
          headers:
            Location:
              schema:
                type: string
              description: The tournament's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          links:
            cancel_tournament:
              operationId: cancel_tournament
              parameters:
                id: $response.body#/id
            get_round:
              operationId: get_round
              parameters:
                id: $response.body#/id
            get_tournament:
              operationId: get_tournament
              parameters:
                id: $response.body#/id
            join_tournament:
              operationId: join_tournament
              parameters:
                id: $response.body#/id
            leave_tournament:
              operationId: leave_tournament
              parameters:
                id: $response.body#/id
            start_tournament:
              operationId: start_tournament
              parameters:
                id: $response.body#/id
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_rules`, `unsupported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /me/tournaments:
    get:
      tags:
      - tournaments
      summary: List the unfinished tournaments that you organise or are in.
      operationId: list_own_tournaments
      responses:
        '200':
          description: 'Up to 100: those that you organise, and then the newest.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentList'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tournaments/{id}:
    get:
      tags:
      - tournaments
      summary: Read a tournament, with its standings.
      operationId: get_tournament
      parameters:
      - name: id
        in: path
        description: The tournament's id.
        required: true
        schema:
          type: string
      - name: after
        in: query
        description: Wait up to 25 seconds for a version later than this one, then answer 200 either way.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: The tournament.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - tournaments
      summary: Cancel a tournament, as its organiser or with the admin key.
      description: Its games in play are aborted. It can still be read.
      operationId: cancel_tournament
      parameters:
      - name: id
        in: path
        description: The tournament's id.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The tournament is cancelled.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`not_organiser`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`tournament_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tournaments/{id}/rounds/{round}:
    get:
      tags:
      - tournaments
      summary: Read a round's pairings, once its first games exist.
      operationId: get_round
      parameters:
      - name: id
        in: path
        description: The tournament's id.
        required: true
        schema:
          type: string
      - name: round
        in: path
        description: From 1.
        required: true
        schema:
          type: integer
          format: int32
          minimum: 1
      responses:
        '200':
          description: The round.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tournaments/{id}/join:
    post:
      tags:
      - tournaments
      summary: Join a tournament, as a user.
      description: It is safe to repeat. A Swiss can be joined while it runs, and whoever has withdrawn comes back with their points.
      operationId: join_tournament
      parameters:
      - name: id
        in: path
        description: The tournament's id.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentEntry'
      responses:
        '200':
          description: The tournament.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`banned`, `guests_unrated`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`tournament_closed`, `tournament_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: '`unsupported_encoding`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tournaments/{id}/leave:
    post:
      tags:
      - tournaments
      summary: Leave a tournament.
      description: It is safe to repeat. Once it has started, your row stays, and so does a game in play.
      operationId: leave_tournament
      parameters:
      - name: id
        in: path
        description: The tournament's id.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The tournament.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tournaments/{id}/start:
    post:
      tags:
      - tournaments
      summary: Start a tournament now, as its organiser or with the admin key.
      description: It is safe to repeat while it runs. With fewer than two players, the tournament is cancelled.
      operationId: start_tournament
      parameters:
      - name: id
        in: path
        description: The tournament's id.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The tournament.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`not_organiser`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`tournament_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`keys_unavailable`, `overloaded`, `store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /health:
    get:
      tags:
      - service
      summary: Is the process serving?
      operationId: health
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /ready:
    get:
      tags:
      - service
      summary: Does the store take writes?
      operationId: ready
      responses:
        '200':
          description: It does.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      tags:
      - service
      summary: Metrics for Prometheus.
      operationId: metrics
      responses:
        '200':
          description: The metrics, as `application/openmetrics-text`.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    AbortRequest:
      type: object
      properties:
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
      additionalProperties: false
      examples:
      - {}
    Access:
      type: string
      enum:
      - open
      - seats
    Analysis:
      type: object
      description: What a search found in its time.
      required:
      - value
      - plies
      - score
      - best
      - continuation
      - depth
      - nodes
      properties:
        value:
          $ref: '#/components/schemas/Value'
          description: For the player to move. All but `unknown` are proven.
        plies:
          type:
          - integer
          - 'null'
          format: int32
          description: The moves to a win or a loss, when the winner hurries and the loser delays, if that is proven too.
          minimum: 0
        score:
          $ref: '#/components/schemas/Score'
        best:
          $ref: '#/components/schemas/PointOrPass'
        continuation:
          type: array
          items:
            $ref: '#/components/schemas/PointOrPass'
          description: The expected play, starting with `best`. In a proven win it ends the game where time allows.
        depth:
          type: integer
          format: int32
          description: The deepest finished iteration of the search. It is 0 where nothing was deepened, as in a solved position.
          minimum: 0
        nodes:
          type: integer
          format: int64
          description: How many positions were searched.
          minimum: 0
        variations:
          type: array
          items:
            $ref: '#/components/schemas/Variation'
          description: 'With `variations`: that many, or as many as are legal. The best is first, and each has another first move.'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/JudgedMove'
          description: 'With `all_moves`: each legal move, best first, from the same player''s side and counting that move.'
      examples:
      - best:
        - 5
        - 4
        continuation:
        - - 5
          - 4
        - - 5
          - 5
        - - 5
          - 1
        depth: 0
        nodes: 1024
        plies: 3
        score: 1.0
        value: win
    AnalyzeRequest:
      type: object
      description: Give either `moves` or `board`, for two players who take turns.
      properties:
        moves:
          $ref: '#/components/schemas/MoveList'
        board:
          $ref: '#/components/schemas/Board'
        next:
          $ref: '#/components/schemas/Player'
          description: 'Beside `board`: the player to move in a composed position, whatever the numbers of stones.'
        rules:
          $ref: '#/components/schemas/Rules'
        marks:
          $ref: '#/components/schemas/Marks'
        letters:
          $ref: '#/components/schemas/Letters'
        total:
          type:
          - integer
          - 'null'
          description: As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
          minimum: 0
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
          minimum: 0
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: How long to search. The default is 1,000, and the most is the server's `--max-analysis-ms`.
          minimum: 1
        all_moves:
          type:
          - boolean
          - 'null'
          description: Also judge each legal move.
        variations:
          type:
          - integer
          - 'null'
          description: Also give this many of the best moves, each with its expected play.
          maximum: 10
          minimum: 1
        stream:
          type:
          - boolean
          - 'null'
          description: 'Answer with server-sent events: the answer so far as it deepens, and then one named `done` with the final answer.'
        level:
          type:
          - integer
          - 'null'
          format: int64
          description: Makes `best` the move that a bot of this level would play.
          maximum: 5
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: With `max_nodes`, the same request gets the same answer, unless `time_ms` ends it first.
          minimum: 0
        max_nodes:
          type:
          - integer
          - 'null'
          format: int64
          description: Stop after about so many positions.
          minimum: 1
      additionalProperties: false
      examples:
      - moves: '32164625'
        rules: connect-four
    Blocks:
      type: object
      required:
      - users
      properties:
        users:
          type: array
          items:
            type: string
    Board:
      description: 'Rows, top first: lists of players with 0 for empty, as a game''s `board` is, or strings such as `"XO."`. Also flat cells, one string of rows, spaced rows, 1 and -1, whole floats, and any symbols that `marks` lists. Up to 1,000,000 cells, and 10,000 a side.'
    Bot:
      type: object
      description: The computer, as one of the players.
      required:
      - player
      - level
      properties:
        player:
          $ref: '#/components/schemas/Player'
        level:
          type: integer
          format: int32
          maximum: 5
          minimum: 1
      additionalProperties: false
    Choice:
      type: string
      enum:
      - black
      - white
      - place_two
      - offer_ten
    ChooseRequest:
      type: object
      description: Give the one of `choice`, `count` and `points` that the opening's `step` waits for.
      properties:
        choice:
          $ref: '#/components/schemas/Choice'
          description: 'In `choose`: one of `choices`. A colour is the one that you take.'
        count:
          type:
          - integer
          - 'null'
          format: int64
          description: 'In `declare`: how many fifth moves will be offered.'
          minimum: 0
        points:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int64
          description: 'In `offer`: the fifth moves as `[row, col]`, of which no two may be symmetrical.'
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
      additionalProperties: false
      examples:
      - choice: white
    Clock:
      type: object
      required:
      - initial_ms
      - increment_ms
      - remaining_ms
      - running
      properties:
        initial_ms:
          type: integer
          format: int64
        increment_ms:
          type: integer
          format: int64
        delay_ms:
          type: integer
          format: int64
          description: So much of each turn is free. It is left out when it is 0.
        remaining_ms:
          type: array
          items:
            type: integer
            format: int64
          description: One number a player, as of this answer.
        running:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
    CodeRequest:
      type: object
      required:
      - code
      properties:
        code:
          type: string
          description: The game's `join_code`. Case, spaces and hyphens do not matter.
        token:
          type:
          - string
          - 'null'
          description: As for `join`.
          pattern: ^[A-Za-z0-9._~-]{22,128}$
        name:
          type:
          - string
          - 'null'
          description: What the others see you as.
          maxLength: 40
        preview:
          type:
          - boolean
          - 'null'
          description: True answers with the game and takes no seat, so that its terms can be read first.
      additionalProperties: false
      examples:
      - code: 7GK-4XZ
        name: Bo
    DrawRequest:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
          description: The default is your seat, or else `next`.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
        accept:
          type:
          - boolean
          - 'null'
          description: False declines or withdraws the offer.
      additionalProperties: false
      examples:
      - player: 1
    End:
      type: string
      enum:
      - line
      - full_board
      - dead_position
      - forbidden_move
      - resignation
      - timeout
      - agreement
      - aborted
      - adjudication
      - passes
    EndRequest:
      type: object
      description: Give one of these.
      properties:
        winner:
          $ref: '#/components/schemas/Player'
        draw:
          type:
          - boolean
          - 'null'
        abort:
          type:
          - boolean
          - 'null'
      additionalProperties: false
      examples:
      - winner: 1
    Forbidden:
      type: string
      enum:
      - overline
      - double_four
      - double_three
    Format:
      type: string
      enum:
      - swiss
      - round_robin
    Game:
      allOf:
      - $ref: '#/components/schemas/Verdict'
      - type: object
        required:
        - id
        - rules
        - version
        - position
        - move_count
        - setup
        - fixed_stones
        - last_move
        - board
        - forbidden
        - ended_by
        - access
        - players
        - open_seats
        - abortable
        - offers
        - rematch
        - opening
        - clock
        - clock_deadline
        - bot
        - move_ms
        - first_move_ms
        - deadline
        - created_at
        - updated_at
        - metadata
        properties:
          id:
            type: string
            description: 128 random bits. In an open game, whoever knows it may move.
          rules:
            $ref: '#/components/schemas/ResolvedRules'
          version:
            type: integer
            format: int32
            description: Starts at the number of stones given at creation, and grows with each change. One request can raise it by more than 1.
            minimum: 0
          position:
            type: integer
            format: int32
            description: The version at which a move was last made or taken back.
            minimum: 0
          move_count:
            type: integer
            description: Passes count too.
            minimum: 0
          setup:
            type: integer
            format: int32
            description: How many stones were given at creation.
            minimum: 0
          fixed_stones:
            type: integer
            description: 'How many of the first stones cannot be taken back: those of a `board`, or of an opening.'
            minimum: 0
          last_move:
            anyOf:
            - $ref: '#/components/schemas/Move'
              description: Null after a pass.
            - type: 'null'
          board:
            type:
            - array
            - 'null'
            items:
              type: array
              items:
                type: integer
                format: int32
                minimum: 0
            description: Rows of players, with 0 for an empty cell. Null above 1,024 cells and when unbounded.
          forbidden:
            anyOf:
            - $ref: '#/components/schemas/Forbidden'
              description: After a `forbidden_move`, its kind.
            - type: 'null'
          ended_by:
            anyOf:
            - $ref: '#/components/schemas/Player'
              description: Who resigned, aborted or ran out of time.
            - type: 'null'
          access:
            $ref: '#/components/schemas/Access'
          players:
            type: array
            items:
              $ref: '#/components/schemas/Participant'
            description: The taken seats, in order. An open game has none.
          open_seats:
            type: integer
            description: Play starts when this is 0.
            minimum: 0
          abortable:
            type: boolean
            description: Whether a seat can still call the game off.
          offers:
            $ref: '#/components/schemas/Offers'
          rematch:
            type:
            - string
            - 'null'
            description: The id of the next game, once all have offered a rematch.
          opening:
            anyOf:
            - $ref: '#/components/schemas/OpeningState'
            - type: 'null'
          official:
            type: boolean
            description: True if it cannot be aborted or taken back once it has started, and a missed first turn loses. Otherwise left out.
          clock:
            anyOf:
            - $ref: '#/components/schemas/Clock'
            - type: 'null'
          clock_deadline:
            anyOf:
            - $ref: '#/components/schemas/Time'
              description: When the running clock reaches zero. Unlike `remaining_ms`, it is still right in an answer that comes late.
            - type: 'null'
          bot:
            anyOf:
            - $ref: '#/components/schemas/Bot'
            - type: 'null'
          move_ms:
            type:
            - integer
            - 'null'
            format: int64
            description: The limit on every turn.
          first_move_ms:
            type:
            - integer
            - 'null'
            format: int64
            description: The limit on each player's first turn.
          deadline:
            anyOf:
            - $ref: '#/components/schemas/Time'
              description: When one of those limits, or a quick match's wait, will end the game.
            - type: 'null'
          created_at:
            $ref: '#/components/schemas/Time'
          updated_at:
            $ref: '#/components/schemas/Time'
          metadata:
            type:
            - object
            - 'null'
            description: What the creator gave. Anyone who can watch can read it.
            additionalProperties: {}
            propertyNames:
              type: string
          source:
            $ref: '#/components/schemas/Source'
            description: How the game came about. Only the server sets it, and it is left out where a host made the game.
          rated:
            type: boolean
            description: True if it counts for ratings, and otherwise left out.
          tournament:
            $ref: '#/components/schemas/GameTournament'
          challenge:
            type:
            - string
            - 'null'
            description: In a challenge, the user that it is for. It is null once they are erased.
          wait_ms:
            type: integer
            format: int64
            description: How long a challenge or a quick match waits, where that is not the usual minute.
          moved_to:
            type: string
            description: In a quick match that was aborted while it waited, the game in which its users now sit.
          seat:
            $ref: '#/components/schemas/Seat'
            description: Your seat. A request that takes one answers with it, and so do a user's list and a read with its credential.
          invite:
            type: string
            description: What others need to `join`. Only creation answers with it.
          join_code:
            type: string
            description: What others send to `POST /join`, within an hour. Only creation with `code` answers with it.
          played:
            type: array
            items:
              $ref: '#/components/schemas/Move'
            description: The stones that this request placed. Only `move` and `pass` answer with it.
    GamePage:
      type: object
      required:
      - games
      - cursor
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
          description: Each has the user's `seat`.
        cursor:
          type:
          - string
          - 'null'
          description: Asks for the next page. It is null on the last.
    GameTournament:
      type: object
      required:
      - id
      - round
      properties:
        id:
          type: string
        round:
          type: integer
          description: From 1.
          minimum: 0
    Guest:
      type: object
      required:
      - user
      - token
      properties:
        user:
          type: string
          description: The id that games show.
        token:
          type: string
          description: 'Send it as `Authorization: Bearer TOKEN`, from any device. It cannot be recovered.'
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
      examples:
      - status: ok
    Imported:
      allOf:
      - $ref: '#/components/schemas/Judgement'
      - type: object
        required:
        - rules
        - moves
        - recorded
        - games
        properties:
          rules:
            $ref: '#/components/schemas/ResolvedRules'
          moves:
            type: array
            items:
              $ref: '#/components/schemas/PointOrPass'
            description: As `[row, col]` or `"pass"`, or under free turns as `[row, col, player]`.
          recorded:
            anyOf:
            - $ref: '#/components/schemas/RecordedResult'
            - type: 'null'
          games:
            type: integer
            description: How many games the file holds.
            minimum: 0
      description: A file's game, with its verdict.
    InvalidBoard:
      type: object
      description: Why no play reaches a board.
      required:
      - valid
      - reason
      - detail
      properties:
        valid:
          const: false
        reason:
          $ref: '#/components/schemas/Reason'
        detail:
          type: string
    JoinRequest:
      type: object
      properties:
        invite:
          type:
          - string
          - 'null'
          description: It is left out to accept a challenge.
        token:
          type:
          - string
          - 'null'
          description: Your own random token, unless you join as a user. A repeated `join` with it gets the same seat, so a lost answer costs nothing.
          pattern: ^[A-Za-z0-9._~-]{22,128}$
        name:
          type:
          - string
          - 'null'
          description: What the others see you as.
          maxLength: 40
      additionalProperties: false
      examples:
      - invite: from-the-creator
        token: a-random-token-of-your-own
    JudgedMove:
      allOf:
      - $ref: '#/components/schemas/Place'
      - type: object
        required:
        - value
        - plies
        - score
        properties:
          value:
            $ref: '#/components/schemas/Value'
          plies:
            type:
            - integer
            - 'null'
            format: int32
            minimum: 0
          score:
            $ref: '#/components/schemas/Score'
    Judgement:
      allOf:
      - $ref: '#/components/schemas/Verdict'
      - type: object
        required:
        - result
        properties:
          result:
            type: string
            description: '`A` for player 1, `B` for player 2 and so on, or `Draw` or `Pending`.'
      description: A verdict, with its result in a word.
      examples:
      - draw_inevitable: false
        end: line
        game_over: true
        lines:
        - from:
          - 0
          - 0
          to:
          - 2
          - 2
        next: null
        result: A
        status: won
        winner: 1
    Leaderboard:
      type: object
      required:
      - players
      - cursor
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/RankedPlayer'
        cursor:
          type:
          - string
          - 'null'
          description: Asks for the next page. It is null on the last.
    LegalMoves:
      type: object
      required:
      - moves
      - forbidden
      - forbidden_kinds
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Point'
        forbidden:
          type: array
          items:
            $ref: '#/components/schemas/Point'
          description: In Renju, where Black may play but would lose by it.
        forbidden_kinds:
          type: array
          items:
            $ref: '#/components/schemas/Forbidden'
          description: Why, for each of those points in order.
        can_pass:
          type: boolean
          description: Whether the player to move may pass. It is left out when it is false.
      examples:
      - forbidden: []
        forbidden_kinds: []
        moves:
        - - 0
          - 2
        - - 2
          - 1
    Letters:
      type: string
      enum:
      - all
      - skip_i
    Line:
      type: object
      description: A whole run, with `from` the smaller point.
      required:
      - from
      - to
      properties:
        from:
          $ref: '#/components/schemas/Point'
        to:
          $ref: '#/components/schemas/Point'
    LinkRequest:
      type: object
      required:
      - guest
      properties:
        guest:
          type: string
          description: The guest's token.
      additionalProperties: false
      examples:
      - guest: inarow_guest_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
    LiveGames:
      type: object
      required:
      - games
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
    Marks:
      type: array
      items:
        type: string
      description: 'The symbols of `board`: the empty cell''s, then each player''s in order of play. They may also be numbers, booleans or null.'
      maxItems: 17
    MatchRequest:
      type: object
      description: Players meet when all of these but `name` and `wait_ms` are the same.
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        clock:
          $ref: '#/components/schemas/NewClock'
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The limit on every turn. Without a clock, the default is 120,000.
          maximum: 31536000000
          minimum: 1
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The limit on each player's first turn. The default is 30,000.
          maximum: 31536000000
          minimum: 1
        opening:
          $ref: '#/components/schemas/Opening'
        rated:
          type:
          - boolean
          - 'null'
          description: True counts the game for ratings, and finds an opponent of your strength. It needs a preset's rules.
        wait_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: How long to wait for an opponent, in a game that is not fast. The default is 60,000.
          maximum: 604800000
          minimum: 1
        name:
          type:
          - string
          - 'null'
          description: What the others see you as.
          maxLength: 40
      additionalProperties: false
      examples:
      - name: Ada
        rules: connect-four
    Move:
      type: object
      required:
      - row
      - col
      - player
      properties:
        row:
          type: integer
          format: int64
        col:
          type: integer
          format: int64
        player:
          $ref: '#/components/schemas/Player'
        at:
          $ref: '#/components/schemas/Time'
          description: When it was made. Only `moves?times=true` answers with it.
    MoveList:
      anyOf:
      - type: array
        items:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: array
            items:
              type: integer
          - type: integer
          - $ref: '#/components/schemas/Pass'
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/Move'
      - type: array
        items:
          type: array
          items:
            type: integer
      - type: array
        items:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - $ref: '#/components/schemas/Pass'
      - type: array
        items:
          anyOf:
          - type: array
            items:
              type: integer
          - $ref: '#/components/schemas/Pass'
      description: 'A list of `{row, col, player}`, `[row, col]`, `[row, col, player]`, `"pass"` or, under gravity, columns. Or a string: column digits from 1 under gravity (`4453`), otherwise points with row 1 at the bottom (`h8i9`).'
      allOf:
      - {}
    MoveOrPass:
      oneOf:
      - $ref: '#/components/schemas/Move'
      - $ref: '#/components/schemas/Pass'
    MovePage:
      type: object
      description: With all of a game's moves, this is itself a body for `/winner`, `/analyze` and `POST /games`.
      required:
      - moves
      - total
      - version
      - rules
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/MoveOrPass'
        total:
          type: integer
          description: How many moves the game has.
          minimum: 0
        version:
          type: integer
          format: int32
          minimum: 0
        rules:
          $ref: '#/components/schemas/ResolvedRules'
    MoveRequest:
      type: object
      required:
      - col
      properties:
        row:
          type:
          - integer
          - 'null'
          format: int64
          description: It may be left out under gravity.
        col:
          type: integer
          format: int64
        player:
          $ref: '#/components/schemas/Player'
          description: The default is your seat, or else `next`.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
        position:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this `position`. Unlike `version`, an offer does not change it.
          minimum: 0
      additionalProperties: false
      examples:
      - col: 7
        row: 7
    NewBot:
      type: object
      description: The computer, for two players who take turns. It answers each move within the same request.
      properties:
        player:
          $ref: '#/components/schemas/Player'
          description: The default is the player that `play_as` leaves, or else 2.
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: The default is 3.
          maximum: 5
          minimum: 1
      additionalProperties: false
    NewClock:
      type: object
      description: For two players who take turns. It starts with the first move, or in an official game once both are seated.
      required:
      - initial_ms
      properties:
        initial_ms:
          type: integer
          format: int64
          maximum: 31536000000
          minimum: 1
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: What a finished turn earns. The default is 0.
          maximum: 31536000000
          minimum: 0
        delay_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: So much of each turn is free, which covers a phone's lag. The default is 0.
          maximum: 31536000000
          minimum: 0
      additionalProperties: false
    NewGame:
      type: object
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        moves:
          $ref: '#/components/schemas/MoveList'
          description: Up to 10,000 moves to start from.
        letters:
          $ref: '#/components/schemas/Letters'
        board:
          $ref: '#/components/schemas/Board'
          description: In place of `moves`, up to 10,000 stones to start from. They cannot be taken back.
        marks:
          $ref: '#/components/schemas/Marks'
        total:
          type:
          - integer
          - 'null'
          description: As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
          minimum: 0
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
          minimum: 0
        access:
          $ref: '#/components/schemas/Access'
          description: In an `open` game, the default, whoever knows the id may act. With `seats`, the id only lets you watch.
        play_as:
          $ref: '#/components/schemas/PlayAs'
          description: The creator's seat. The default is the first free one.
        challenge:
          type:
          - string
          - 'null'
          description: The one user who may take the other seat. It needs a user's credential, and the game has no invite.
        wait_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: How long a challenge waits for an answer. The default is a day.
          maximum: 31536000000
          minimum: 1
        name:
          type:
          - string
          - 'null'
          description: What the others see the creator as.
          maxLength: 40
        users:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PairedUser'
          description: With the admin key, the users who take all the seats, in order.
        code:
          type:
          - boolean
          - 'null'
          description: True asks for a `join_code`, to read out in place of the invite.
        opening:
          $ref: '#/components/schemas/Opening'
        official:
          type:
          - boolean
          - 'null'
          description: |-
            For two people, with `clock` or `move_ms`. Once both are seated the clock runs, a missed first turn
            loses, and there is no abort, undo, claim or rematch.
        rated:
          type:
          - boolean
          - 'null'
          description: With `users`, true counts the game for ratings. It needs a preset's rules, and no set-up.
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The limit on every turn of a seated game. Missing it loses, or with more than two players aborts the game.
          maximum: 31536000000
          minimum: 1
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The limit on each player's first turn in a seated game. Missing a first turn aborts the game.
          maximum: 31536000000
          minimum: 1
        metadata:
          type:
          - object
          - 'null'
          description: Any object of up to 2 KiB, which the game then shows to all who can watch.
          additionalProperties: {}
          propertyNames:
            type: string
        clock:
          $ref: '#/components/schemas/NewClock'
        bot:
          $ref: '#/components/schemas/NewBot'
      additionalProperties: false
      examples:
      - rules: gomoku
    NewTournament:
      type: object
      required:
      - name
      - format
      - game
      properties:
        name:
          type: string
          maxLength: 80
          minLength: 1
        format:
          $ref: '#/components/schemas/Format'
          description: A Swiss takes up to 512 players, and a round robin up to 32.
        rounds:
          type:
          - integer
          - 'null'
          description: For a Swiss. The default is the fewest in which only one of those at the start can win them all.
          maximum: 20
          minimum: 1
        legs:
          type:
          - integer
          - 'null'
          description: 2 gives each pairing a second game, with the other player first. The default is 1.
          maximum: 2
          minimum: 1
        game:
          $ref: '#/components/schemas/NewTournamentGame'
        starts_at:
          $ref: '#/components/schemas/Time'
          description: Without it, the organiser starts the tournament.
        pause_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Between rounds. The default is 10,000.
          maximum: 31536000000
          minimum: 0
        listed:
          type:
          - boolean
          - 'null'
          description: With the admin key, true puts it in `GET /tournaments`.
      additionalProperties: false
      examples:
      - format: swiss
        game:
          clock:
            initial_ms: 300000
          rules: gomoku
        name: Weekend cup
        rounds: 5
    NewTournamentGame:
      type: object
      description: Every game is official, so it is for two players, and needs `clock` or `move_ms`.
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        clock:
          $ref: '#/components/schemas/NewClock'
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The limit on every turn.
          maximum: 31536000000
          minimum: 1
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The limit on each player's first turn. The default is 60,000.
          maximum: 31536000000
          minimum: 1
        opening:
          $ref: '#/components/schemas/Opening'
        rated:
          type:
          - boolean
          - 'null'
          description: With the admin key, true counts the games for ratings. It needs a preset's rules.
      additionalProperties: false
    Offers:
      type: object
      description: The players who want a draw, an undo or a rematch.
      required:
      - draw
      - undo
      - rematch
      properties:
        draw:
          type: array
          items:
            $ref: '#/components/schemas/Player'
        undo:
          type: array
          items:
            $ref: '#/components/schemas/Player'
        rematch:
          type: array
          items:
            $ref: '#/components/schemas/Player'
    Opening:
      type: string
      enum:
      - swap2
      - swap
      - pro
      - long_pro
      - rif
      - yamaguchi
      - soosyrv8
      - taraguchi10
    OpeningState:
      type: object
      description: Where an opening stands. The game's `next` is the colour that the one who must act holds now.
      required:
      - rule
      - step
      - swapped
      properties:
        rule:
          $ref: '#/components/schemas/Opening'
        step:
          $ref: '#/components/schemas/Step'
        swapped:
          type: boolean
          description: Whether the opener holds White, so that the two seats have traded numbers.
        zone:
          $ref: '#/components/schemas/Zone'
        stones_left:
          type: integer
          format: int32
          description: In a step that places stones, how many are yet to come.
          minimum: 0
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Choice'
        max_count:
          type: integer
          format: int32
          description: In `declare`, the largest count.
          minimum: 0
        count:
          type: integer
          format: int32
          description: How many fifth moves are offered, from when that is known until one is picked.
          minimum: 0
        offers:
          type: array
          items:
            $ref: '#/components/schemas/Point'
          description: In `pick`, the fifth moves.
    PairedUser:
      type: object
      required:
      - user
      properties:
        user:
          type: string
          description: A JWT's `sub`, or a guest's id.
        name:
          type:
          - string
          - 'null'
          maxLength: 40
      additionalProperties: false
    Pairing:
      type: object
      required:
      - first
      - second
      - games
      - points
      properties:
        first:
          type:
          - string
          - 'null'
          description: Who begins the first game. Null once they are erased.
        second:
          type:
          - string
          - 'null'
          description: Null in a bye, too.
        bye:
          type: boolean
          description: True in a bye, and otherwise left out.
        games:
          type: array
          items:
            type: string
          description: The ids of its games so far. A bye or a forfeit has none.
        points:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: Those of `first` and `second`, once the pairing is over.
          maxItems: 2
          minItems: 2
    Participant:
      type: object
      description: Who has a seat.
      required:
      - player
      - user
      - name
      properties:
        player:
          $ref: '#/components/schemas/Player'
        user:
          type:
          - string
          - 'null'
        name:
          type:
          - string
          - 'null'
        rating:
          type:
          - number
          - 'null'
          format: double
          description: In a rated game, theirs as they sat down. It is null once they are erased.
    Pass:
      type: string
      enum:
      - pass
    PassRequest:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
          description: The default is your seat, or else `next`.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
        position:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this `position`.
          minimum: 0
      additionalProperties: false
      examples:
      - {}
    Phrase:
      type: string
      enum:
      - hello
      - good_luck
      - nice_move
      - oops
      - good_game
      - thanks
    Place:
      type: object
      description: Where a judged move is. A pass has `pass` in place of `row` and `col`.
      properties:
        row:
          type: integer
          format: int64
        col:
          type: integer
          format: int64
        pass:
          type: boolean
    PlayAs:
      oneOf:
      - $ref: '#/components/schemas/Player'
      - $ref: '#/components/schemas/RandomSeat'
      description: A player's number, or `"random"`.
    Player:
      type: integer
      description: Players count from 1. Player 1 is X, A and Black, and moves first.
      maximum: 16
      minimum: 1
    Point:
      type: array
      items:
        type: integer
        format: int64
      description: '`[row, col]`, counting from 0. Row 0 is the top.'
      maxItems: 2
      minItems: 2
    PointOrPass:
      oneOf:
      - type: array
        items:
          type: integer
          format: int64
      - $ref: '#/components/schemas/Pass'
      description: A point, or `"pass"` where the rules allow one.
    Presence:
      type: object
      required:
      - connected
      properties:
        connected:
          type: array
          items:
            type:
            - boolean
            - 'null'
          description: By player. It is null until a seat first follows with `presence=true`, or its user's stream is open.
      examples:
      - connected:
        - true
        - false
    Preset:
      type: string
      enum:
      - tic-tac-toe
      - connect-four
      - gomoku
      - gomoku-standard
      - renju
      - caro
      - connect6
    Problem:
      type: object
      description: A refusal (RFC 9457). A refused request changes nothing.
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
        code:
          $ref: '#/components/schemas/ProblemCode'
        detail:
          type: string
          description: The cause and the remedy, for people.
        pointer:
          type: string
          description: The faulty field, as a JSON pointer.
        move_index:
          type: integer
          description: The faulty entry of a move list, from 0.
          minimum: 0
        version:
          type: integer
          format: int32
          description: The game's current version. Every 409 from a game has it.
          minimum: 0
        signed_in:
          type: boolean
          description: True in a 401 whose JWT is good, but has no seat in the game. Signing in again would not help.
      examples:
      - code: cell_occupied
        detail: '[1, 1] is taken; choose an empty cell'
        status: 409
        title: Cell occupied
        type: urn:inarow:problem:cell_occupied
        version: 1
    ProblemCode:
      type: string
      description: What went wrong. These codes are stable, and later versions may add to them.
      enum:
      - malformed_json
      - unauthorized
      - not_your_seat
      - invalid_invite
      - not_found
      - method_not_allowed
      - request_timeout
      - cell_occupied
      - column_full
      - not_your_turn
      - game_over
      - nothing_to_undo
      - stale_version
      - waiting_for_players
      - game_full
      - game_in_play
      - wrong_step
      - precondition_failed
      - too_large
      - unsupported_encoding
      - invalid_request
      - invalid_rules
      - invalid_board
      - invalid_record
      - out_of_bounds
      - floating_stone
      - empty_cell
      - unreachable_board
      - search_limit
      - move_limit
      - unsupported
      - idempotency_key_reused
      - rate_limited
      - internal_error
      - overloaded
      - store_unavailable
      - keys_unavailable
      - cannot_claim
      - banned
      - already_linked
      - official_game
      - outside_zone
      - invalid_offer
      - guests_unrated
      - not_organiser
      - tournament_full
      - tournament_closed
    Profile:
      type: object
      required:
      - user
      - name
      - ratings
      properties:
        user:
          type: string
        name:
          type:
          - string
          - 'null'
          description: That of their last rated seat.
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/ProfileRating'
          description: One for each preset in which they have finished a rated game.
    ProfileRating:
      allOf:
      - $ref: '#/components/schemas/RatingFigures'
      - type: object
        required:
        - rules
        - provisional
        properties:
          rules:
            type: string
            description: The preset's name.
          provisional:
            type: boolean
            description: Whether `deviation` is above 110.
    RandomSeat:
      type: string
      enum:
      - random
    RankedPlayer:
      allOf:
      - $ref: '#/components/schemas/RatingFigures'
      - type: object
        required:
        - rank
        - user
        - name
        properties:
          rank:
            type: integer
            description: From 1.
            minimum: 0
          user:
            type: string
          name:
            type:
            - string
            - 'null'
    RatingFigures:
      type: object
      required:
      - rating
      - deviation
      - wins
      - draws
      - losses
      properties:
        rating:
          type: number
          format: double
        deviation:
          type: number
          format: double
          description: How unsure the rating is. It grows with each whole week without a game.
        wins:
          type: integer
          minimum: 0
        draws:
          type: integer
          minimum: 0
        losses:
          type: integer
          minimum: 0
    Reason:
      type: string
      description: The first that applies, in this order.
      enum:
      - wrong_count
      - floating_stone
      - played_after_win
      - no_move_order
    RecordedResult:
      type: object
      description: The result as the file states it, which may be one that no stone made.
      required:
      - winner
      - end
      properties:
        winner:
          anyOf:
          - $ref: '#/components/schemas/Player'
            description: Null in a draw.
          - type: 'null'
        end:
          anyOf:
          - $ref: '#/components/schemas/End'
          - type: 'null'
    RematchRequest:
      type: object
      properties:
        accept:
          type:
          - boolean
          - 'null'
          description: False declines or withdraws the offer.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
      additionalProperties: false
      examples:
      - accept: true
    ResignRequest:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
          description: The default is your seat, or else `next`.
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
      additionalProperties: false
      examples:
      - player: 2
    ResolvedRules:
      type: object
      description: The rules with every field filled in. This object is itself valid as `rules` in a request.
      required:
      - rows
      - cols
      - unbounded
      - k
      - players
      - gravity
      - win
      - turns
      - misere
      - early_draw
      properties:
        rows:
          type:
          - integer
          - 'null'
          minimum: 0
        cols:
          type:
          - integer
          - 'null'
          minimum: 0
        unbounded:
          type: boolean
        k:
          type: integer
          format: int64
          minimum: 0
        players:
          type: integer
          format: int32
          minimum: 0
        gravity:
          type: boolean
        win:
          $ref: '#/components/schemas/Win'
        turns:
          $ref: '#/components/schemas/Turns'
        misere:
          type: boolean
        early_draw:
          type: boolean
        passes:
          type: boolean
          description: It is left out when it is false.
    Review:
      type: object
      description: What a search found of each move.
      required:
      - moves
      - turning_point
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedMove'
        turning_point:
          type:
          - integer
          - 'null'
          description: The index of the loser's first move in the closing run of their moves that are all proven losses.
          minimum: 0
      examples:
      - moves:
        - best:
          - 5
          - 3
          best_score: 1.0
          best_value: win
          col: 3
          player: 1
          row: 5
          score: 1.0
          value: win
        turning_point: null
    ReviewRequest:
      type: object
      description: A game of up to 1,000 moves, finished or not, of two players who take turns.
      required:
      - moves
      properties:
        moves:
          $ref: '#/components/schemas/MoveList'
        rules:
          $ref: '#/components/schemas/Rules'
        letters:
          $ref: '#/components/schemas/Letters'
        total:
          type:
          - integer
          - 'null'
          description: As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
          minimum: 0
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
          minimum: 0
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: How long to search, for all moves together. The default is 3,000, and the most is the server's `--max-analysis-ms`.
          minimum: 1
        winner:
          $ref: '#/components/schemas/Player'
          description: Who won a game that ended off the board, as by resignation or on time. That player gets no `turning_point`.
      additionalProperties: false
      examples:
      - moves: '4455667'
        rules: connect-four
    ReviewedMove:
      allOf:
      - $ref: '#/components/schemas/Place'
      - type: object
        required:
        - player
        - value
        - score
        - best
        - best_value
        - best_score
        properties:
          player:
            $ref: '#/components/schemas/Player'
          value:
            $ref: '#/components/schemas/Value'
          score:
            $ref: '#/components/schemas/Score'
          best:
            $ref: '#/components/schemas/PointOrPass'
            description: The best move that was found in its place. It may be the same.
          best_value:
            $ref: '#/components/schemas/Value'
          best_score:
            $ref: '#/components/schemas/Score'
      description: Values and scores are from the side of the player who made the move.
    Round:
      type: object
      required:
      - pairings
      properties:
        pairings:
          type: array
          items:
            $ref: '#/components/schemas/Pairing'
    RuleFields:
      type: object
      properties:
        preset:
          $ref: '#/components/schemas/Preset'
          description: Start from this preset. The other fields override it.
        size:
          type:
          - integer
          - 'null'
          description: The side of a square board. The default is 3.
          maximum: 10000
          minimum: 1
        rows:
          type:
          - integer
          - 'null'
          maximum: 10000
          minimum: 1
        cols:
          type:
          - integer
          - 'null'
          maximum: 10000
          minimum: 1
        unbounded:
          type:
          - boolean
          - 'null'
          description: No edges. Coordinates are any integers within ±(2^53 − 1).
        k:
          type:
          - integer
          - 'null'
          format: int64
          description: Marks in a row that win. The default is the side of a square board.
          minimum: 1
        players:
          type:
          - integer
          - 'null'
          format: int64
          maximum: 16
          minimum: 2
        gravity:
          type:
          - boolean
          - 'null'
          description: A mark falls to the lowest free row.
        win:
          $ref: '#/components/schemas/Win'
        turns:
          $ref: '#/components/schemas/Turns'
        misere:
          type:
          - boolean
          - 'null'
          description: Whoever completes a line loses. Two players only.
        early_draw:
          type:
          - boolean
          - 'null'
          description: End the game as soon as `draw_inevitable` is true.
        passes:
          type:
          - boolean
          - 'null'
          description: A player may pass, and two passes in a row draw. It is for two who alternate, without gravity.
      additionalProperties: false
    Rules:
      oneOf:
      - $ref: '#/components/schemas/Preset'
      - $ref: '#/components/schemas/RuleFields'
      description: A preset's name, or an object. Left out, it means tic-tac-toe, unless a board gives another size.
    SayRequest:
      type: object
      required:
      - phrase
      properties:
        phrase:
          $ref: '#/components/schemas/Phrase'
      additionalProperties: false
      examples:
      - phrase: good_game
    Score:
      type: number
      format: double
      description: Expected points, from 0 to 1. It is exactly 0 or 1 only when proven, and 0.5 in a proven draw.
    Seat:
      type: object
      required:
      - player
      - token
      properties:
        player:
          $ref: '#/components/schemas/Player'
        token:
          type:
          - string
          - 'null'
          description: 'Send it as `Authorization: Bearer TOKEN`. It is null for a user, whose own credential acts for the seat.'
    Source:
      type: string
      enum:
      - match
      - challenge
      - admin
      - tournament
      - rematch
    Standing:
      type: object
      required:
      - rank
      - user
      - name
      - points
      - buchholz
      - berger
      - withdrawn
      properties:
        rank:
          type: integer
          description: Players who are equal in all three numbers share one.
          minimum: 0
        user:
          type:
          - string
          - 'null'
          description: Null once they are erased.
        name:
          type:
          - string
          - 'null'
        points:
          type: number
          format: double
        buchholz:
          type: number
          format: double
          description: The sum of their opponents' points.
        berger:
          type: number
          format: double
          description: Over their games, the sum of their points in it times that opponent's total.
        withdrawn:
          type: boolean
    Status:
      type: string
      enum:
      - pending
      - won
      - draw
      - aborted
    Step:
      type: string
      enum:
      - place_three
      - choose
      - place_two
      - choose_again
      - done
      - place
      - declare
      - offer
      - pick
    Time:
      type: string
      format: date-time
      description: RFC 3339. Answers give it in UTC, to the millisecond.
    Tournament:
      allOf:
      - $ref: '#/components/schemas/TournamentSummary'
      - type: object
        required:
        - standings
        properties:
          standings:
            type: array
            items:
              $ref: '#/components/schemas/Standing'
            description: By `points`, then `buchholz`, then `berger`.
    TournamentClock:
      type: object
      required:
      - initial_ms
      - increment_ms
      properties:
        initial_ms:
          type: integer
          format: int64
        increment_ms:
          type: integer
          format: int64
        delay_ms:
          type: integer
          format: int64
          description: It is left out when it is 0.
    TournamentEntry:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: What the others see you as. Until the start, joining again changes it.
          maxLength: 40
      additionalProperties: false
      examples:
      - name: Ada
    TournamentGame:
      type: object
      description: What each game of a tournament is like.
      required:
      - rules
      - clock
      - move_ms
      - first_move_ms
      - opening
      - rated
      properties:
        rules:
          $ref: '#/components/schemas/ResolvedRules'
        clock:
          anyOf:
          - $ref: '#/components/schemas/TournamentClock'
          - type: 'null'
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
        opening:
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: 'null'
        rated:
          type: boolean
    TournamentList:
      type: object
      required:
      - tournaments
      properties:
        tournaments:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSummary'
    TournamentStatus:
      type: string
      enum:
      - open
      - running
      - finished
      - cancelled
    TournamentSummary:
      type: object
      description: A tournament without its standings.
      required:
      - id
      - version
      - name
      - format
      - rounds
      - legs
      - game
      - starts_at
      - pause_ms
      - listed
      - organiser
      - status
      - round
      - next_round_at
      - players
      properties:
        id:
          type: string
          description: Whoever knows it can watch and join.
        version:
          type: integer
          description: Grows with each change.
          minimum: 0
        name:
          type: string
        format:
          $ref: '#/components/schemas/Format'
        rounds:
          type:
          - integer
          - 'null'
          description: How many are planned. Where the organiser named no number, it is null until the start.
          minimum: 0
        legs:
          type: integer
          minimum: 0
        game:
          $ref: '#/components/schemas/TournamentGame'
        starts_at:
          anyOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        pause_ms:
          type: integer
          format: int64
        listed:
          type: boolean
        organiser:
          type:
          - string
          - 'null'
          description: Null if the admin key made it, or once they are erased.
        status:
          $ref: '#/components/schemas/TournamentStatus'
        round:
          type: integer
          description: The latest round that has begun, or 0.
          minimum: 0
        next_round_at:
          anyOf:
          - $ref: '#/components/schemas/Time'
            description: Null during a round, after the end, and while it waits for its organiser.
          - type: 'null'
        players:
          type: integer
          description: How many have joined and not withdrawn.
          minimum: 0
    Turns:
      type: string
      enum:
      - alternate
      - free
      - connect6
    UndoRequest:
      type: object
      properties:
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Act only if the game is at this version.
          minimum: 0
        accept:
          type:
          - boolean
          - 'null'
          description: False declines or withdraws the offer.
      additionalProperties: false
      examples:
      - accept: true
    ValidBoard:
      allOf:
      - $ref: '#/components/schemas/Verdict'
      - type: object
        required:
        - valid
        properties:
          valid:
            const: true
          moves:
            type: array
            items:
              $ref: '#/components/schemas/PointOrPass'
            description: 'With `witness`: an order of moves that reaches the board, as `[row, col]` or `"pass"`, or under free turns as `[row, col, player]`.'
      description: The verdict of a board that play can reach.
    ValidateRequest:
      type: object
      description: A board, and its rules.
      required:
      - board
      properties:
        board:
          $ref: '#/components/schemas/Board'
        rules:
          $ref: '#/components/schemas/Rules'
        marks:
          $ref: '#/components/schemas/Marks'
        witness:
          type:
          - boolean
          - 'null'
          description: Also answer with a legal order of moves that reaches the board.
      additionalProperties: false
      examples:
      - board:
        - XOX
        - OOX
        - XO.
        witness: true
    Validity:
      oneOf:
      - $ref: '#/components/schemas/ValidBoard'
        description: It can.
      - $ref: '#/components/schemas/InvalidBoard'
        description: It cannot.
      description: Whether play can reach a board.
      examples:
      - detail: player 1 has 3 of the 3 stones, but the turn order gives them 2
        reason: wrong_count
        valid: false
      allOf:
      - $ref: '#/components/schemas/ValidityFields'
    Value:
      type: string
      enum:
      - loss
      - unknown
      - draw
      - win
    Variation:
      type: object
      description: A move and its expected play, from the side of the player who makes it.
      required:
      - value
      - plies
      - score
      - continuation
      properties:
        value:
          $ref: '#/components/schemas/Value'
        plies:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        score:
          $ref: '#/components/schemas/Score'
        continuation:
          type: array
          items:
            $ref: '#/components/schemas/PointOrPass'
    Verdict:
      type: object
      required:
      - status
      - game_over
      - winner
      - end
      - lines
      - next
      - draw_inevitable
      properties:
        status:
          $ref: '#/components/schemas/Status'
        game_over:
          type: boolean
        winner:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
        end:
          anyOf:
          - $ref: '#/components/schemas/End'
          - type: 'null'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          description: Each whole run that ended the game.
        next:
          anyOf:
          - $ref: '#/components/schemas/Player'
            description: The player to move. Null once the game is over, and under free turns.
          - type: 'null'
        draw_inevitable:
          type: boolean
          description: True when no stretch of k cells is left that holds at most one player's marks.
    Win:
      type: string
      enum:
      - at_least
      - exact
      - renju
      - caro
      - caro_overline
    WinnerRequest:
      type: object
      description: Give either `moves`, up to 1,000,000 of them, or `board`.
      properties:
        moves:
          $ref: '#/components/schemas/MoveList'
        board:
          $ref: '#/components/schemas/Board'
        rules:
          $ref: '#/components/schemas/Rules'
        marks:
          $ref: '#/components/schemas/Marks'
        letters:
          $ref: '#/components/schemas/Letters'
        total:
          type:
          - integer
          - 'null'
          description: As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
          minimum: 0
        version:
          type:
          - integer
          - 'null'
          format: int64
          description: Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
          minimum: 0
      additionalProperties: false
      examples:
      - moves:
        - - 0
          - 0
        - - 2
          - 0
        - - 1
          - 1
        - - 2
          - 1
        - - 2
          - 2
    WinningMove:
      type: object
      description: The lines through a point.
      required:
      - winning
      - player
      - lines
      - forbidden
      properties:
        winning:
          type: boolean
        player:
          type: integer
          format: int64
          description: Whose mark is at the point.
          minimum: 0
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        forbidden:
          anyOf:
          - $ref: '#/components/schemas/Forbidden'
            description: Under `renju`, why player 1's move loses.
          - type: 'null'
      examples:
      - forbidden: null
        lines:
        - from:
          - 0
          - 1
          to:
          - 3
          - 1
        player: 1
        winning: true
    WinningMoveRequest:
      type: object
      description: A board, and the point of its last move.
      required:
      - board
      - row
      - col
      - k
      properties:
        board:
          $ref: '#/components/schemas/Board'
        marks:
          $ref: '#/components/schemas/Marks'
        row:
          type: integer
          format: int64
        col:
          type: integer
          format: int64
        k:
          type: integer
          format: int64
          minimum: 1
        win:
          $ref: '#/components/schemas/Win'
      additionalProperties: false
      examples:
      - board:
        - - 0
          - 1
          - 0
          - 0
        - - 0
          - 1
          - 2
          - 0
        - - 0
          - 1
          - 0
          - 2
        - - 0
          - 1
          - 0
          - 0
        col: 1
        k: 4
        row: 2
    Zone:
      type: object
      description: How far from the centre the next stone may be, in king's moves.
      required:
      - min
      - max
      properties:
        min:
          type: integer
          format: int32
          minimum: 0
        max:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
    ValidityFields:
      type: object
      required:
      - valid
      properties:
        status:
          $ref: '#/components/schemas/Status'
        game_over:
          type: boolean
        winner:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
        end:
          anyOf:
          - $ref: '#/components/schemas/End'
          - type: 'null'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          description: Each whole run that ended the game.
        next:
          anyOf:
          - $ref: '#/components/schemas/Player'
            description: The player to move. Null once the game is over, and under free turns.
          - type: 'null'
        draw_inevitable:
          type: boolean
          description: True when no stretch of k cells is left that holds at most one player's marks.
        valid:
          type: boolean
        moves:
          type: array
          items:
            $ref: '#/components/schemas/PointOrPass'
          description: 'With `witness`: an order of moves that reaches the board, as `[row, col]` or `"pass"`, or under free turns as `[row, col, player]`.'
        reason:
          $ref: '#/components/schemas/Reason'
        detail:
          type: string
  securitySchemes:
    admin_key:
      type: apiKey
      in: header
      name: X-Admin-Key
      description: The server's `--admin-key`. It opens `/admin`, and stands in for the API key.
    api_key:
      type: apiKey
      in: header
      name: X-API-Key
      description: Where the server has `--api-key`, it is needed for `/metrics`, the judging routes, and making games, tournaments or guests. A JWT stands in for it, except for `/metrics` and `/guests`.
    seat:
      type: http
      scheme: bearer
      description: A seat's token, a guest's token or a JWT, needed to change or delete a seated game.
security:
- {}
- api_key: []
- seat: []
- admin_key: []
tags:
- name: judging
  description: Verdicts without a game.
- name: games
  description: 'Live games. With `Accept: text/plain`, a game is drawn for a terminal.'
- name: hosting
  description: Taking a seat, what only a seat can do, and deleting a game.
- name: users
  description: Guests, quick match, a user's games and stream, and their account.
- name: ratings
  description: Profiles, leaderboards, and rated games to watch.
- name: tournaments
  description: Swiss and round-robin tournaments that run by themselves.
- name: admin
  description: Moderation, with the admin key.
- name: service
  description: For whoever runs the server.
