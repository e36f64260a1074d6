-- wrk's side of the benchmarks. The arguments are a mode and what it needs:
--   create BODY COUNT FILE   starts COUNT games and writes their ids to FILE
--   small FILE               plays tic-tac-toe through the games in FILE, one move in each in turn
--   large FILE FIRST         plays scattered moves in those games, numbered from FIRST
--                            (a line of FILE may also hold a bearer for each of two players)
--   match RUN                asks for quick matches in 64 queues, each time as a new user
--   rated RUN QUEUES         asks for rated ones in the first QUEUES queues, likewise
--   get FILE                 asks for the paths in FILE in turn
--   list COUNT               lists the games of the first COUNT users in turn

local DRAWN_GAME = { { 0, 0 }, { 1, 1 }, { 0, 2 }, { 0, 1 }, { 2, 1 }, { 1, 0 }, { 1, 2 }, { 2, 2 }, { 2, 0 } }
local ids, bearers, sent = {}, {}, 0

local function move(row, col)
  local body = '{"row":' .. row .. ',"col":' .. col .. "}"
  local path = "/games/" .. ids[sent % #ids + 1] .. "/move"
  local bearer = bearers[sent % #ids + 1][math.floor(sent / #ids) % 2 + 1]
  local credential = bearer and "Authorization: Bearer " .. bearer .. "\r\n" or ""
  sent = sent + 1
  return "POST " .. path .. " HTTP/1.1\r\nHost: x\r\n" .. credential .. "Content-Length: " .. #body .. "\r\n\r\n" .. body
end

local function small()
  local point = DRAWN_GAME[math.floor(sent / #ids) % 9 + 1]
  return move(point[1], point[2])
end

local function large()
  -- 7,919 is prime to the 100,000,000 cells, so no cell comes twice.
  local cell = sent * 7919 % 100000000
  return move(math.floor(cell / 10000), cell % 10000)
end

local function as_user(number)
  return { Authorization = string.format("Bearer inarow_guest_%043.0f", number) }
end

local next_request

function init(args)
  if args[1] == "create" then
    local file, wanted, creation = io.open(args[4], "w"), tonumber(args[3]), wrk.format("POST", "/games", nil, args[2])
    next_request = function() return creation end
    function response(status, headers)
      assert(status == 201, "a game was refused")
      file:write(headers["location"]:sub(8), "\n")
      wanted = wanted - 1
      if wanted == 0 then
        file:close()
        os.exit(0)
      end
    end
    return
  end
  if args[1] == "match" or args[1] == "list" then
    next_request = function()
      sent = sent + 1
      if args[1] == "list" then
        return wrk.format("GET", "/me/games", as_user(sent % args[2]))
      end
      local body = '{"first_move_ms":3600000,"move_ms":' .. 3600000 + sent % 64 .. "}"
      return wrk.format("POST", "/match", as_user(args[2] * 1e9 + sent), body)
    end
    return
  end
  if args[1] == "rated" then
    next_request = function()
      sent = sent + 1
      local body = '{"rated":true,"wait_ms":3600000,"first_move_ms":3600000,"move_ms":' .. 3600000 + sent % args[3] .. "}"
      return wrk.format("POST", "/match", as_user(args[2] * 1e9 + sent), body)
    end
    return
  end
  if args[1] == "get" then
    local paths = {}
    for path in io.lines(args[2]) do
      paths[#paths + 1] = path
    end
    next_request = function()
      sent = sent + 1
      return wrk.format("GET", paths[sent % #paths + 1])
    end
    return
  end
  for line in io.lines(args[2]) do
    local id, first, second = line:match("(%S+) ?(%S*) ?(%S*)")
    ids[#ids + 1] = id
    bearers[#ids] = first == "" and {} or { first, second }
  end
  next_request = args[1] == "small" and small or large
  -- wrk calls `request` once before the run, and throws that one away.
  sent = (tonumber(args[3]) or 0) - 1
  if sent < 0 then
    local real = next_request
    next_request = function()
      next_request, sent = real, 0
      return wrk.format("GET", "/")
    end
  end
end

function request()
  return next_request()
end

function done(summary, latency)
  local errors = summary.errors
  local failures = errors.status + errors.connect + errors.read + errors.write + errors.timeout
  print(summary.requests, summary.duration, summary.bytes, latency:percentile(99), failures)
end
