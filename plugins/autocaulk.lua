-- title: Auto Caulk
-- description: Caulks the faces that other brushes hide.

-- Caulks the faces that nobody can see, because other brushes cover every part of them.

local EPSILON = 0.01 -- A gap of fewer units counts as none.
local PARALLEL = 1 - 1e-6

local caulk = bw.game.rule("caulk-texture", "common/caulk")

-- The compiler moves these classes' brushes into the world.
local WORLDLY = {worldspawn = true, func_group = true, func_detail = true}

---@alias autocaulk.Polygon number[] # x, y and z of each corner in turn.
---@alias autocaulk.Look "opaque"|"caulk"|"other"

---@class autocaulk.Solid
---@field planes number[] # The normal's x, y and z, and the distance, of each face in turn.
---@field box number[] # The least x, y and z, then the greatest.
---@field owner bw.Entity|"world" # Brushes with one owner never move apart.
---@field drawn bw.Face[]

---@param texture string
---@return autocaulk.Look
local function look_of(texture)
    if texture:lower() == caulk:lower() then
        return "caulk"
    end
    local material = bw.game.material(texture)
    for _, parameter in ipairs(material.surface_parameters) do
        if parameter == "trans" then -- The compiler lets sight through, however the texture is drawn.
            return "other"
        end
    end
    local special = material.missing or material.nodraw or material.nonsolid or material.sky
        or material.liquid or material.translucent
    return special and "other" or "opaque"
end

---A table that fills itself.
---@generic K, V
---@param make fun(key: K): V
---@return table<K, V>
local function remembered(make)
    return setmetatable({}, {
        __index = function(known, key)
            known[key] = make(key)
            return rawget(known, key)
        end,
    })
end

---False for a brush that can be seen through or into. One of caulk alone is such a brush.
---@param brush bw.Brush
---@param looks table<string, autocaulk.Look>
---@return autocaulk.Solid|false
local function solid_of(brush, looks)
    if not brush.valid or brush.omitted then
        return false
    end
    local planes, drawn = {}, {}
    for face in brush:faces() do
        local look = looks[face.texture]
        if look == "other" then
            return false
        elseif look == "opaque" then
            drawn[#drawn + 1] = face
        end
        local x, y, z, distance = face:plane()
        if x ~= 0 or y ~= 0 or z ~= 0 then
            local n = #planes
            planes[n + 1], planes[n + 2], planes[n + 3], planes[n + 4] = x, y, z, distance
        end
    end
    local min, max = brush:bounds()
    local entity = brush.entity
    return #drawn > 0 and {
        planes = planes,
        box = {min.x, min.y, min.z, max.x, max.y, max.z},
        owner = (not entity or WORLDLY[entity.classname:lower()]) and "world" or entity,
        drawn = drawn,
    }
end

---The least and the greatest height of the corners above the plane that starts at `planes[at]`.
---@param polygon autocaulk.Polygon
---@param planes number[]
---@param at integer
---@return number, number
local function heights(polygon, planes, at)
    local x, y, z, distance = planes[at], planes[at + 1], planes[at + 2], planes[at + 3]
    local least, most = math.huge, -math.huge
    for i = 1, #polygon, 3 do
        local height = polygon[i] * x + polygon[i + 1] * y + polygon[i + 2] * z - distance
        if height < least then
            least = height
        end
        if height > most then
            most = height
        end
    end
    return least, most
end

---@param polygon autocaulk.Polygon
---@param x number
---@param y number
---@param z number
local function add_corner(polygon, x, y, z)
    local n = #polygon
    polygon[n + 1], polygon[n + 2], polygon[n + 3] = x, y, z
end

---@param polygon autocaulk.Polygon
---@param planes number[]
---@param at integer
---@return autocaulk.Polygon front, autocaulk.Polygon back
local function split(polygon, planes, at)
    local nx, ny, nz, distance = planes[at], planes[at + 1], planes[at + 2], planes[at + 3]
    local front, back = {}, {}
    local px, py, pz = table.unpack(polygon, #polygon - 2)
    local before = px * nx + py * ny + pz * nz - distance
    for i = 1, #polygon, 3 do
        local x, y, z = polygon[i], polygon[i + 1], polygon[i + 2]
        local height = x * nx + y * ny + z * nz - distance
        if (before > EPSILON and height < -EPSILON) or (before < -EPSILON and height > EPSILON) then
            local part = before / (before - height)
            local cx, cy, cz = px + (x - px) * part, py + (y - py) * part, pz + (z - pz) * part
            add_corner(front, cx, cy, cz)
            add_corner(back, cx, cy, cz)
        end
        if height >= -EPSILON then
            add_corner(front, x, y, z)
        end
        if height <= EPSILON then
            add_corner(back, x, y, z)
        end
        px, py, pz, before = x, y, z, height
    end
    return front, back
end

---The planes of a solid that cut through the polygon, or nil if the solid covers none of it.
---@param polygon autocaulk.Polygon
---@param normal number[]
---@param planes number[]
---@return integer[]?
local function cutting_planes(polygon, normal, planes)
    local cutting = {}
    for at = 1, #planes, 4 do
        local least, most = heights(polygon, planes, at)
        if least >= -EPSILON then
            -- A face that is flush with the polygon covers it only by looking the other way.
            local facing = planes[at] * normal[1] + planes[at + 1] * normal[2] + planes[at + 2] * normal[3]
            if most > EPSILON or facing > -PARALLEL then
                return nil
            end
        elseif most > EPSILON then
            cutting[#cutting + 1] = at
        end
    end
    return cutting
end

---Adds to `left` the parts of the polygon that the solid does not cover.
---@param polygon autocaulk.Polygon
---@param normal number[]
---@param planes number[]
---@param left autocaulk.Polygon[]
local function subtract(polygon, normal, planes, left)
    local cutting = cutting_planes(polygon, normal, planes)
    if not cutting then
        left[#left + 1] = polygon
        return
    end
    for _, at in ipairs(cutting) do
        local least, most = heights(polygon, planes, at)
        if least >= -EPSILON then
            left[#left + 1] = polygon
            return
        elseif most > EPSILON then
            left[#left + 1], polygon = split(polygon, planes, at)
        end
    end
end

---@param face bw.Face
---@param neighbours autocaulk.Solid[]
---@return boolean
local function is_hidden(face, neighbours)
    local polygon = {}
    local x0, y0, z0, x1, y1, z1 = math.huge, math.huge, math.huge, -math.huge, -math.huge, -math.huge
    for _, corner in ipairs(face:polygon()) do
        local x, y, z = corner:unpack()
        add_corner(polygon, x, y, z)
        x0, y0, z0 = math.min(x0, x - EPSILON), math.min(y0, y - EPSILON), math.min(z0, z - EPSILON)
        x1, y1, z1 = math.max(x1, x + EPSILON), math.max(y1, y + EPSILON), math.max(z1, z + EPSILON)
    end
    local normal, pieces = {face:plane()}, {polygon}
    for i = 1, #neighbours do
        local box = neighbours[i].box
        if box[1] <= x1 and box[4] >= x0 and box[2] <= y1 and box[5] >= y0 and box[3] <= z1
            and box[6] >= z0 then
            local left = {}
            for j = 1, #pieces do
                subtract(pieces[j], normal, neighbours[i].planes, left)
            end
            if #left == 0 then
                return true
            end
            pieces = left
        end
    end
    return false
end

---@param brush bw.Brush
---@param solids table<bw.Brush, autocaulk.Solid|false>
---@return autocaulk.Solid[]
local function neighbours_of(brush, solids)
    local min, max = brush:bounds()
    local found = {}
    for _, other in ipairs(bw.doc.brushes{touching = {min - EPSILON, max + EPSILON}}) do
        local solid = other ~= brush and solids[other]
        if solid and solid.owner == solids[brush].owner then
            found[#found + 1] = solid
        end
    end
    return found
end

---Among the selected brushes, or else among all that can be selected.
---@return bw.Face[]
local function hidden_faces()
    local brushes = #bw.doc.selection() > 0 and bw.doc.brushes{selected = true}
        or bw.doc.brushes{visible = true}
    local looks = remembered(look_of)
    local solids = remembered(function(brush)
        return solid_of(brush, looks)
    end)
    local hidden = {}
    for i, brush in ipairs(brushes) do
        bw.progress(i / #brushes)
        if solids[brush] then
            local neighbours = neighbours_of(brush, solids)
            for _, face in ipairs(solids[brush].drawn) do
                if is_hidden(face, neighbours) then
                    hidden[#hidden + 1] = face
                end
            end
        end
    end
    return hidden
end

bw.plugin.command{
    id = "run",
    title = "Caulk Hidden Faces",
    help = "Caulk the faces that other opaque brushes cover wholly, in the selection or else everywhere.",
    menu = "Plugins/Autocaulk",
    run = function()
        local faces = hidden_faces()
        for _, face in ipairs(faces) do
            face.texture = caulk
        end
        bw.log.note(("Caulked %d hidden %s."):format(#faces, #faces == 1 and "face" or "faces"))
    end,
}

bw.plugin.command{
    id = "select",
    title = "Select Hidden Faces",
    help = "Select the faces that Caulk Hidden Faces would change.",
    menu = "Plugins/Autocaulk",
    run = function()
        bw.doc.select(hidden_faces())
    end,
}
