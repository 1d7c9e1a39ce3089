---@meta
-- Brushwork's Lua API, for the Lua language server. `brushwork-cli commands --lua` adds the commands.

bw = {}

---@alias bw.Point bw.Vector|number[]|{x: number, y: number, z: number?}
---@alias bw.Ids bw.Object|integer|(bw.Object|integer)[]
---@alias bw.Color integer[] # Red, green, blue and perhaps alpha, each to 255.
---@alias bw.KeyValue string|number|bw.Point

---Runs a command by its id, or a whole command line.
---@param command string
---@param args? table<string, any>
function bw.run(command, args) end

---Tells the progress bar how far the script is.
---@param fraction number # From 0 to 1.
function bw.progress(fraction) end

---It cannot change. A number on either side of an operator stands for all three coordinates.
---@class bw.Vector
---@field x number
---@field y number
---@field z number
---@field [integer] number
---@operator add(bw.Point|number): bw.Vector
---@operator sub(bw.Point|number): bw.Vector
---@operator mul(bw.Point|number): bw.Vector
---@operator div(bw.Point|number): bw.Vector
---@operator unm: bw.Vector
local Vector = {}

---One argument is copied, or is used for all three coordinates.
---@param x? number|bw.Point
---@param y? number
---@param z? number
---@return bw.Vector
function bw.vec(x, y, z) end

---@param other bw.Point
---@return number
function Vector:dot(other) end

---@param other bw.Point
---@return bw.Vector
function Vector:cross(other) end

---@return number
function Vector:length() end

---Of length 1, unless it is zero.
---@return bw.Vector
function Vector:normalized() end

---@return number x, number y, number z
function Vector:unpack() end

---Handles of one thing are equal, and can be keys of a table. Using one whose thing has gone is an error.
---@class bw.Handle
---@field kind "brush"|"patch"|"entity"|"layer"|"group"|"opaque"|"face"
---@field selected boolean # Of a holder: whether anything in it is.
local Handle = {}

---False once it has gone.
---@return boolean
function Handle:exists() end

---@class bw.Object: bw.Handle
---@field id integer
---@field line integer # In the map's file when that was opened, or 0.
---@field omitted boolean # Its layer is left out of builds.
---@field entity bw.Entity? # Of a brush or patch. Writable: nil is the world.
---@field group bw.Group? # The innermost. Writable.
---@field layer bw.Layer? # Writable: nil is the default layer.
local Object = {}

---What an entity, a group or a layer holds directly.
---@return bw.Object[]
function Object:children() end

---Nothing for an invalid brush or an empty layer.
---@return bw.Vector min, bw.Vector max
function Object:bounds() end

---For a brush, a patch or a point entity. It obeys the texture lock.
---@param by bw.Point
function Object:move(by) end

---Like `move`. Anticlockwise, seen from the tip of the axis.
---@param axis bw.Point
---@param degrees number
---@param about bw.Point
function Object:rotate(axis, degrees, about) end

---An entity takes its brushes and patches along.
function Object:remove() end

---Three points, clockwise seen from outside.
---@class bw.Side
---@field [integer] bw.Point
---@field texture? string

---@class bw.Brush: bw.Object
---@field valid boolean
---@field face_count integer
local Brush = {}

---`for face in brush:faces() do`
---@return fun(): bw.Face?
function Brush:faces() end

---@param index integer # From 1.
---@return bw.Face
function Brush:face(index) end

---Gives it another shape, with fresh texture numbers.
---@param faces bw.Side[]
---@param texture? string
function Brush:set_faces(faces, texture) end

---@return bw.Vector[]
function Brush:corners() end

---The face at one index of its brush. The texture numbers are in the map's own dialect.
---@class bw.Face: bw.Handle
---@field brush bw.Brush
---@field index integer
---@field normal bw.Vector
---@field center bw.Vector
---@field projection "standard"|"axes"|"matrix"
---@field texture string # This and the rest are writable.
---@field points bw.Vector[] # The three that give its plane.
---@field shift bw.Vector
---@field scale bw.Vector
---@field rotation number
---@field u bw.Vector
---@field v bw.Vector
---@field contents integer
---@field flags integer
---@field value number
local Face = {}

---The outward normal and the distance from the origin. It makes no vector.
---@return number x, number y, number z, number distance
function Face:plane() end

---Its corners, clockwise seen from outside.
---@return bw.Vector[]
function Face:polygon() end

---@class bw.Patch: bw.Object
---@field width integer # Columns of control points.
---@field height integer
---@field texture string # Writable.
local Patch = {}

---@param column integer
---@param row integer
---@return bw.Vector position, bw.Vector uv
function Patch:point(column, row) end

---@param column integer
---@param row integer
---@param position bw.Point
---@param uv? bw.Point
function Patch:set_point(column, row, position, uv) end

---@class bw.Entity: bw.Object
---@field classname string # Writable.
---@field origin bw.Vector # Writable. Zero if the key is not set.
local Entity = {}

---@param key string
---@return string?
function Entity:get(key) end

---@param key string
---@param value bw.KeyValue? # nil removes the key.
function Entity:set(key, value) end

---A copy.
---@return table<string, string>
function Entity:keys() end

---Change these with the `layer.` and `group.` commands.
---@class bw.Holder: bw.Object
---@field name string
---@field hidden boolean
---@field locked boolean

---@class bw.Layer: bw.Holder
---@class bw.Group: bw.Holder

---@class (exact) bw.Query
---@field selected? boolean
---@field visible? boolean # Drawn, and not locked.
---@field touching? bw.Point[] # Its bounds touch the box round these points.
---@field classname? string

---The open map. Lists are in file order, and are the caller's own.
bw.doc = {}

---@param query? bw.Query
---@return bw.Brush[]
function bw.doc.brushes(query) end

---@param query? bw.Query
---@return bw.Patch[]
function bw.doc.patches(query) end

---@param query? bw.Query
---@return bw.Entity[]
function bw.doc.entities(query) end

---Without the default layer.
---@return bw.Layer[]
function bw.doc.layers() end

---@return bw.Group[]
function bw.doc.groups() end

---@return bw.Entity?
function bw.doc.world() end

---@param id integer
---@return bw.Object?
function bw.doc.object(id) end

---The nearest thing on a ray that could be clicked.
---@param origin bw.Point
---@param direction bw.Point
---@return bw.Object? object, bw.Vector? point, bw.Face? face
function bw.doc.pick(origin, direction) end

---New objects go to the current layer and the open group, and get the current texture unless one is named.
---@param corner bw.Point
---@param opposite bw.Point
---@param texture? string
---@return bw.Brush
function bw.doc.add_box(corner, opposite, texture) end

---The smallest brush round the points.
---@param points bw.Point[]
---@param texture? string
---@return bw.Brush
function bw.doc.add_hull(points, texture) end

---@param faces bw.Side[]
---@param texture? string
---@return bw.Brush
function bw.doc.add_brush(faces, texture) end

---@param columns bw.Point[][] # An odd number of columns, each an odd number of control points.
---@param texture? string
---@return bw.Patch
function bw.doc.add_patch(columns, texture) end

---For a brush entity, then set the `entity` of its brushes.
---@param classname string
---@param keys? table<string, bw.KeyValue>
---@return bw.Entity
function bw.doc.add_entity(classname, keys) end

---The selected brushes, patches and point entities.
---@return bw.Object[]
function bw.doc.selection() end

---@return bw.Face[]
function bw.doc.selected_faces() end

---Replaces the selection, as clicks would.
---@param things bw.Object[]|bw.Face[]
function bw.doc.select(things) end

---nil for a map that was never saved.
---@return string?
function bw.doc.path() end

---The name of its map module.
---@return string
function bw.doc.format() end

---@class bw.Material
---@field name string
---@field image string
---@field missing boolean
---@field nodraw boolean
---@field nonsolid boolean
---@field sky boolean
---@field liquid boolean
---@field translucent boolean
---@field surface_parameters string[]

---The game's files and materials.
bw.game = {}

---The profile's.
---@return string
function bw.game.name() end

---One of the profile's <rules>.
---@param name string
---@param fallback? string
---@return string
function bw.game.rule(name, fallback) end

---@param path string
---@return boolean
function bw.game.exists(path) end

---@param prefix? string
---@return string[]
function bw.game.list(prefix) end

---An absolute path reads the disk.
---@param path string
---@return string? bytes, string? reason
function bw.game.read(path) end

---Replaces a file on disk, whole or not at all. Undo does not bring it back.
---@param path string
---@param bytes string
function bw.game.write(path, bytes) end

---@param path string
---@return integer width, integer height, string rgba
function bw.game.image(path) end

---@return string[]
function bw.game.textures() end

---@param texture string
---@return bw.Material
function bw.game.material(texture) end

---@param texture string
---@return bw.Vector
function bw.game.texture_size(texture) end

---@class bw.View
---@field kind "camera"|"top"|"front"|"side"
---@field position bw.Vector
---@field forward bw.Vector
---@field right bw.Vector
---@field size bw.Vector # In pixels.
---@field zoom number # Pixels to a unit, in a flat view.

bw.editor = {}

---@return number
function bw.editor.grid() end

---The one that new faces get.
---@return string
function bw.editor.texture() end

---@return bw.View
function bw.editor.camera() end

---@return bw.View
function bw.editor.active_view() end

---Whether the command is running only for its dialog's preview.
---@return boolean
function bw.editor.previewing() end

bw.log = {}

---@param text string
function bw.log.note(text) end

---@param text string
function bw.log.warn(text) end

---@param text string
function bw.log.error(text) end

---@alias bw.ParameterType
---| "flag"
---| "integer"
---| "number"
---| "pair"
---| "vector"
---| "points"
---| "ids"
---| "text"
---| "choice"
---| "texture"
---| "classname"
---| "file_to_read"
---| "file_to_write"

---@class (exact) bw.Parameter
---@field name string
---@field type bw.ParameterType
---@field help? string
---@field required? boolean
---@field default? any
---@field choices? string[]
---@field min? number
---@field max? number

---@class bw.Action
---@field id string # A word. The plugin's name and a dot go before it.
---@field title string # Ending in "...", it asks for its parameters in a dialog.
---@field help? string
---@field menu? string # Such as "Brush/Mine". Else the plugin's own, under Plugins.
---@field section? integer # Orders the menu.
---@field icon? string # An SVG's text. It puts the action on the toolbar.
---@field keys? string # Such as "Ctrl+Alt+K".
---@field needs? "nothing"|"selection"|"objects"|"brushes"|"patches"|"entities"

---@class bw.Command: bw.Action
---@field run fun(args: table<string, any>)
---@field parameters? bw.Parameter[]
---@field preview? boolean # It only edits the map, so its dialog can show what it would do.
---@field enabled? fun(): boolean
---@field checked? fun(): boolean

---@class bw.Input
---@field type "move"|"press"|"double_press"|"release"|"scroll"|"pinch"|"leave"|"key_down"|"key_up"|"cancel"
---@field button? "none"|"left"|"middle"|"right"
---@field pixel? bw.Vector
---@field scroll? bw.Vector
---@field key? string
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field view? bw.View # This and the next three are for a tool.
---@field origin? bw.Vector # Of the ray through the pointer.
---@field direction? bw.Vector
---@field point? bw.Vector # Under the pointer, in a flat view.
---@field size? bw.Vector # Of a canvas.

---@class bw.Tool: bw.Action
---@field hint? string
---@field input? fun(event: bw.Input): boolean? # Returns whether it took the event.
---@field draw? fun(view: bw.View)

---@class bw.Canvas: bw.Action
---@field hint? string
---@field input? fun(event: bw.Input): boolean?
---@field draw? fun(size: bw.Vector)

---@class (exact) bw.Check
---@field id string
---@field title string
---@field severity? "note"|"warning"|"error"
---@field run fun(): {message: string, object: bw.Handle?}[]?

---@alias bw.Event "opened"|"saved"|"changed"|"selection"|"build_started"|"build_succeeded"|"build_failed"

---Only for plugins.
bw.plugin = {}

---@param command bw.Command
function bw.plugin.command(command) end

---A mouse tool for the views.
---@param tool bw.Tool
function bw.plugin.tool(tool) end

---A panel to draw on.
---@param canvas bw.Canvas
function bw.plugin.canvas(canvas) end

---Draws over every view.
---@param draw fun(view: bw.View)
function bw.plugin.overlay(draw) end

---Adds to the list of problems.
---@param check bw.Check
function bw.plugin.check(check) end

---@param event bw.Event
---@param listener fun(map_path: string)
function bw.plugin.on(event, listener) end

---A <set> of the profile's <plugin>.
---@param name string
---@param fallback? string
---@return string
function bw.plugin.setting(name, fallback) end

---In an `input` function: its changes are shown, but not kept.
function bw.plugin.preview_only() end

---For `draw` functions. Points are in the world, or on a canvas in pixels from the top left.
bw.draw = {}

---@param points bw.Point[]
---@param color? bw.Color
---@param width? number
function bw.draw.line(points, color, width) end

---A closed line.
---@param points bw.Point[]
---@param color? bw.Color
---@param width? number
function bw.draw.outline(points, color, width) end

---A convex polygon.
---@param points bw.Point[]
---@param color? bw.Color
function bw.draw.fill(points, color) end

---@param points bw.Point[]
---@param color? bw.Color
---@param radius? number
function bw.draw.handles(points, color, radius) end

---@param at bw.Point
---@param text string
---@param color? bw.Color
function bw.draw.text(at, text, color) end

---Only on a canvas.
---@param corner bw.Point
---@param opposite bw.Point
---@param texture string
---@param color? bw.Color
function bw.draw.image(corner, opposite, texture, color) end

---Like `image`, repeated over the whole canvas.
---@param corner bw.Point
---@param opposite bw.Point
---@param texture string
---@param color? bw.Color
function bw.draw.tiles(corner, opposite, texture, color) end
