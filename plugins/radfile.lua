-- title: Texture Lights
-- description: Edits Half-Life's .rad files.

-- Edits the .rad file that tells Half-Life's light compiler which textures glow. Each of its lines is
-- "TEXTURE red green blue brightness", and // starts a comment.

local MENU = "Plugins/Texture Lights"
local BOM = "\239\187\191"
local NO_SUCH_FILE = 2
local USUAL_COLOR, USUAL_BRIGHTNESS = bw.vec(255, 255, 255), 1000

---@class radfile.File
---@field path string
---@field bom string
---@field lines string[] # Each with its own ending, if it has one.
---@field ending string # For new lines.

---@class radfile.Light
---@field head string # The indent, the texture, and the space after it.
---@field texture string
---@field numbers string[] # As they are spelt.
---@field tail string # Space, a comment and the line's ending.

---@param line string
---@return radfile.Light?
local function parse(line)
    local code = line:match("^(.-)//") or line
    local head, texture, values = code:match("^(%s*(%S+)%s+)(%S.-)%s*$")
    if not head then
        return nil
    end
    local numbers = {}
    for word in values:gmatch("%S+") do
        if not tonumber(word) then
            return nil
        end
        numbers[#numbers + 1] = word
    end
    return {head = head, texture = texture, numbers = numbers, tail = line:sub(#head + #values + 1)}
end

---@param path string
---@param text string
---@return radfile.File
local function split_lines(path, text)
    if text:find("\0", 1, true) then
        error(path .. " is not plain text. If it is in UTF-16, save it as UTF-8.", 0)
    end
    local bom = text:sub(1, #BOM) == BOM and BOM or ""
    local lines = {}
    for line in text:sub(#bom + 1):gmatch("[^\n]*\n?") do
        lines[#lines + 1] = line ~= "" and line or nil
    end
    return {path = path, bom = bom, lines = lines, ending = text:match("\r?\n") or "\n"}
end

---@param path string? # Else the file that the compiler reads for this map.
---@return radfile.File
local function load(path)
    if not path or path == "" then
        local map = bw.doc.path() or error("Save the map first: its .rad file lies beside it.", 0)
        path = map:gsub("%.[^./\\]*$", "") .. ".rad"
    end
    local handle <close>, reason, code = io.open(path, "rb")
    if not handle and code ~= NO_SUCH_FILE then
        error(reason, 0)
    end
    return split_lines(path, handle and assert(handle:read("a")) or "")
end

---@param file radfile.File
local function save(file)
    bw.game.write(file.path, file.bom .. table.concat(file.lines))
end

---By texture, in lower case. The last of several lines wins, as in the compiler.
---@param file radfile.File
---@return table<string, radfile.Light>
local function lights_in(file)
    local lights = {}
    for _, line in ipairs(file.lines) do
        local light = parse(line)
        if light then
            lights[light.texture:lower()] = light
        end
    end
    return lights
end

---Replaces the numbers on each of the texture's lines, or adds a line. Without numbers, removes its lines.
---@param file radfile.File
---@param texture string
---@param numbers string[]?
local function put(file, texture, numbers)
    local lines, found = {}, false
    for _, line in ipairs(file.lines) do
        local light = parse(line)
        if light and light.texture:lower() == texture:lower() then
            found = true
            lines[#lines + 1] = numbers and light.head .. table.concat(numbers, " ") .. light.tail
        else
            lines[#lines + 1] = line
        end
    end
    if numbers and not found then
        if #lines > 0 and not lines[#lines]:find("\n$") then
            lines[#lines] = lines[#lines] .. file.ending
        end
        lines[#lines + 1] = ("%-16s %s%s"):format(texture, table.concat(numbers, " "), file.ending)
    end
    file.lines = lines
end

---What is not given stays as `old` has it. A line may also be one number, for grey, or a colour alone.
---@param old radfile.Light?
---@param color bw.Vector?
---@param brightness number?
---@return string[]
local function numbers_for(old, color, brightness)
    local numbers = {}
    for i, number in ipairs{USUAL_COLOR:unpack()} do
        numbers[i] = color and ("%g"):format(color[i]) or old and (old.numbers[i] or old.numbers[1])
            or ("%g"):format(number)
    end
    if brightness or not old then
        numbers[4] = ("%.10g"):format(brightness or USUAL_BRIGHTNESS)
    else
        numbers[4] = old.numbers[4]
    end
    return numbers
end

---Each once, sorted.
---@param brushes bw.Brush[]
---@param faces bw.Face[]
---@return string[]
local function textures_of(brushes, faces)
    local seen, names = {}, {}
    ---@param face bw.Face
    local function add(face)
        local texture = face.texture
        if not seen[texture:lower()] then
            seen[texture:lower()] = true
            names[#names + 1] = texture
        end
    end
    for _, brush in ipairs(brushes) do
        for face in brush:faces() do
            add(face)
        end
    end
    for _, face in ipairs(faces) do
        add(face)
    end
    table.sort(names)
    return names
end

---@param texture string?
---@return string[]
local function chosen_textures(texture)
    local names = texture and texture ~= "" and {texture} or textures_of({}, bw.doc.selected_faces())
    names[1] = names[1] or bw.editor.texture()
    for _, name in ipairs(names) do
        if name:find("%s") or name:find("//", 1, true) then
            error(("A .rad file cannot name the texture '%s'."):format(name), 0)
        end
    end
    return names
end

---@type bw.Parameter
local FILE = {name = "file", type = "file_to_write", help = "Else the map's name with .rad, beside it"}
---@type bw.Parameter
local TEXTURE = {name = "texture", type = "texture", help = "Else the selected faces', or the current one"}

bw.plugin.command{
    id = "create",
    title = "Add the Map's Lights",
    help = "Add the map's textures that the game's lights.rad has, or that have ~ in their names.",
    menu = MENU,
    parameters = {FILE},
    run = function(args)
        local file = load(args.file)
        local own = lights_in(file)
        local stock = lights_in(split_lines("lights.rad", bw.game.read("lights.rad") or ""))
        local added = 0
        for _, texture in ipairs(textures_of(bw.doc.brushes(), {})) do
            local known = stock[texture:lower()]
            if not own[texture:lower()] and (known or texture:find("~", 1, true)) then
                put(file, texture, known and known.numbers or numbers_for())
                added = added + 1
            end
        end
        save(file)
        bw.log.note(("Added %d %s to %s."):format(added, added == 1 and "light" or "lights", file.path))
    end,
}

bw.plugin.command{
    id = "set",
    title = "Set Texture Light...",
    help = "Make a texture give light, or change the light that it gives.",
    menu = MENU,
    parameters = {
        TEXTURE,
        {name = "color", type = "vector", help = "Red, green and blue, to 255; else as it is, or white"},
        {name = "brightness", type = "number", min = 0, max = 1e7, help = "Else as it is, or 1000"},
        FILE,
    },
    run = function(args)
        local color = args.color
        if color and (math.min(color:unpack()) < 0 or math.max(color:unpack()) > 255) then
            error("Red, green and blue must each be from 0 to 255.", 0)
        end
        local file = load(args.file)
        local lights, textures = lights_in(file), chosen_textures(args.texture)
        for _, texture in ipairs(textures) do
            put(file, texture, numbers_for(lights[texture:lower()], color, args.brightness))
        end
        save(file)
        bw.log.note(("Set %s in %s."):format(table.concat(textures, ", "), file.path))
    end,
}

bw.plugin.command{
    id = "remove",
    title = "Remove Texture Light...",
    help = "Take a texture out of the .rad file.",
    menu = MENU,
    parameters = {TEXTURE, FILE},
    run = function(args)
        local file = load(args.file)
        local count = #file.lines
        local textures = chosen_textures(args.texture)
        for _, texture in ipairs(textures) do
            put(file, texture, nil)
        end
        if #file.lines == count then
            error(("%s has no line for %s."):format(file.path, table.concat(textures, " or ")), 0)
        end
        save(file)
    end,
}

bw.plugin.command{
    id = "list",
    title = "List Texture Lights",
    help = "List in the console the map's textures that the .rad file lights.",
    menu = MENU,
    parameters = {FILE},
    run = function(args)
        local file = load(args.file)
        local lights, count = lights_in(file), 0
        for _, texture in ipairs(textures_of(bw.doc.brushes(), {})) do
            local light = lights[texture:lower()]
            if light then
                bw.log.note(texture .. " " .. table.concat(light.numbers, " "))
                count = count + 1
            end
        end
        bw.log.note(("%s lights %d of the map's textures."):format(file.path, count))
    end,
}
