// The generators. Each plans a layer; its vertices are made only while it is written.
//
// Every generator throws Error if it is given no path, an option is out of range, a distance is not on an open path,
// the range, gaps and offset leave nothing to fill, a rule or a pattern is malformed, a pattern cannot fit, a count is
// less than the number of runs, a path is vertical where a piece must stay upright or follow a terrain, or the layer
// would pass a limit. What is doubtful but can be built goes to the diagnostics as a warning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "splinecast/diagnostics.hpp"
#include "splinecast/mesh.hpp"
#include "splinecast/network.hpp"
#include "splinecast/path.hpp"
#include "splinecast/rules.hpp"

namespace splinecast {

struct LayerPlan;

/// A planned part of a model. It never changes, and is cheap to copy. Its accessors do not fail.
class Layer {
public:
    /// For the library's own use: layers come from the generators.
    explicit Layer(std::shared_ptr<const LayerPlan> plan);

    /// Gives the name of the layer's node.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] double length() const;            ///< The total arc length of its runs, in metres.
    [[nodiscard]] std::size_t pieces() const;       ///< How many tiles, panels, props, extruded runs or frames it has.
    [[nodiscard]] double stretch() const;           ///< Laid length over true length, where that is furthest from 1.
    [[nodiscard]] std::uint64_t triangles() const;  ///< Triangles drawn: instances count, but no collider or lower LOD.

    /// For the library's own use.
    [[nodiscard]] const LayerPlan& plan() const { return *plan_; }

private:
    std::shared_ptr<const LayerPlan> plan_;
};

enum class Fit {
    stretch,  ///< The nearest whole number of equal pieces, ending exactly at the end.
    cut,      ///< True size, with the last piece shortened.
    whole,    ///< True size, with the remainder left empty.
};

/// The edge of the path's width to follow. On the right each piece is turned through 180°, to face the path.
enum class Side { none, left, right, both };

/// How each piece is chosen among several meshes.
enum class Pick { cycle, random };

/// A stretch that is left empty. On a closed path it may pass the start.
struct Gap {
    double from = 0;
    double to = 0;
};

/// The distance in metres that a result may lie from the exact one, unless its options say otherwise.
constexpr double default_tolerance = 0.01;

enum class Drape {
    path,      ///< Drape the path, and let offsets ride in its frames, as a kerb does.
    line,      ///< Offset in plan, drape that line, and add the offset's height straight up.
    vertices,  ///< As `line`, and then measure each vertex's y from the ground beneath it.
    none,      ///< Keep the path's own heights.
};

/// Where a path gets its heights. Grades and headroom need no terrain, and act with `Drape::path` and `Drape::none`.
struct GroundOptions {
    static constexpr double default_vertical_radius = 100;
    static constexpr double default_ramp_grade = 8;

    std::optional<Terrain> terrain;        ///< The terrain's heights replace the path's own.
    std::optional<Drape> drape;            ///< Empty: `line` for fences and props, and `path` for the rest.
    double tolerance = default_tolerance;  ///< Metres that a line may lie from the ground.

    std::optional<double> max_grade;  ///< Per cent. The heights give way to a profile that is nowhere steeper.
    double vertical_radius = default_vertical_radius;  ///< Metres, of the profile's tightest crest or sag.
    double headroom = 0;  ///< Metres. Where paths cross, one is lifted until they are this far apart. 0: none is.

    /// Other paths that count for the headroom. One with the name of a path that is being laid stands for that path.
    std::vector<Path> network;

    /// The paths take their heights from these, and layers stop short of them, turn their corners or fill them. A
    /// generator throws Error if it is given a path that they were not found among.
    std::optional<Junctions> junctions;
};

/// Needs paths with widths, such as `read_paths` gives with `join`. Gives the places where they meet, at one height
/// each, for `GroundOptions::junctions`. Warns of any that gets a simpler shape. Throws Error as `drape` does, and if
/// the snap or the radius is negative, or the paths overlap so often that they pass a limit.
[[nodiscard]] Junctions find_junctions(const std::vector<Path>& paths, const JunctionOptions& options,
                                       const GroundOptions& ground, Diagnostics& diagnostics);

/// Gives the path with the terrain's heights, its grades and its flyovers, measured by its own new arc length. It is
/// unchanged if the options ask for none of those. Warns where the path leaves the terrain, or a crossing cannot be
/// cleared. Throws Error if the tolerance is under 1 µm, a grade, radius or headroom is negative, the path is wholly
/// vertical or misses a terrain that came from a map, or following the ground would pass the limit on points.
[[nodiscard]] Path drape(const Path& path, const GroundOptions& options, Diagnostics& diagnostics);

/// How a collider's node is named.
enum class Collider {
    none,
    godot,  ///< `NAME-colonly`, which Godot imports as a static body.
    plain,  ///< `NAME_collider`.
};

/// How glTF stores a layer's vertices.
enum class Compression {
    none,
    quantize,  ///< KHR_mesh_quantization.
    meshopt,   ///< That, and EXT_meshopt_compression.
};

/// What a game engine wants of a layer.
struct EngineOptions {
    static constexpr double default_collider_tolerance = 0.05;

    double chunk_length = 0;             ///< Metres of path for each node. 0: one node.
    Collider collider = Collider::none;  ///< Add a simplified mesh with no material.
    double collider_tolerance = default_collider_tolerance;

    double simplify = 0;  ///< Metres that a simplified model, in its place, may lie from the whole. 0: it stays whole.
    /// Rising distances in metres, above `simplify`. The model is then in nodes that end in `_LOD0`, and each distance
    /// adds a copy that is simplified by so much. An animation has none.
    std::vector<double> lod;
    Compression compression = Compression::none;
    double rounding = default_tolerance / 4;  ///< Metres that compression may move a position.
};

/// What every generator is told. Distances are on the path itself, and pieces are measured along their own line.
struct LayoutOptions {
    std::string name;  ///< The name of the layer's node. Empty: the generator's name.
    Fit fit = Fit::stretch;
    std::size_t count = 0;  ///< The exact number of equal pieces on each line. 0: as `fit` decides.
    /// `from` and `to` limit the layer to a range. On a closed path it may pass the start.
    std::optional<double> from;
    std::optional<double> to;
    std::vector<Gap> gaps;
    glm::dvec2 offset{0};  ///< In metres: x is to the left, or outward from a side, and y is up.
    Side side = Side::none;
    bool upright = false;  ///< Keep each mesh's +Y vertical on slopes and banks.
    Pick pick = Pick::cycle;
    std::uint64_t seed = 0;  ///< The same seed gives the same picks on every platform.
    GroundOptions ground;
    EngineOptions engine;
    RuleOptions rules;
    VarietyOptions variety;
};

/// Where a bent surface gets extra cuts.
struct CutOptions {
    static constexpr double default_max_angle = 10;
    static constexpr std::uint64_t default_max_triangles = 200'000'000;

    double tolerance = default_tolerance;  ///< Metres that a triangle may lie from the exactly bent surface.
    double max_angle = default_max_angle;  ///< Degrees that the frame may turn between cuts.
    bool subdivide = true;
    std::uint64_t max_triangles = default_max_triangles;  ///< A layer with more triangles is an Error.
    bool keep_folds = false;  ///< Leave the inside of a bend that is too tight to fold over, instead of trimming it.
};

struct WidthOptions {
    bool fit = false;       ///< Stretch the mesh across to the path's width.
    double keep_edges = 0;  ///< Metres at each side of the mesh that stay at true size.

    /// A mesh that is fitted also fills junctions.
    std::optional<Paint> junction_paint;  ///< Empty: they are coloured like the road.
    double junction_uv_length = 0;        ///< Metres for each repeat of that paint's texture. 0: the mesh's width.
    /// Layers that fill other arms of the same junctions. One of them all fills each, and meets the rest.
    std::vector<Layer> other_roads;
};

struct SweepMeshes {
    std::vector<Mesh> tiles;    ///< At least one.
    std::optional<Mesh> start;  ///< End pieces for each open run, at their true length, which may be 0.
    std::optional<Mesh> end;
};

struct SweepOptions {
    LayoutOptions layout;
    CutOptions cuts;
    WidthOptions width;
    bool weld = false;  ///< Drop the faces that are buried between tiles.
};

/// Needs at least one tile, with some length along +Z. Gives the tiles repeated along each path, and bent to follow its
/// frames. Throws Error if there is no tile or one is flat in z, no whole tile fits with `Fit::whole`, or there are end
/// pieces and every run is a closed loop or one is too short for them. Also throws if the width is to be fitted and the
/// path has none, a `side` is set, or the mesh or the path is too narrow for `keep_edges`.
[[nodiscard]] Layer sweep(const std::vector<Path>& paths, const SweepMeshes& meshes, const SweepOptions& options,
                          Diagnostics& diagnostics);

struct ProfilePoint {
    glm::dvec2 position{};  ///< In metres: x is to the left of the line, and y is up.
    bool crease = false;    ///< A hard edge: the faces on either side do not share a normal.
};

/// A cross-section. It may be concave and have either winding, but a closed one may not cross itself.
struct Profile {
    std::vector<ProfilePoint> points;
    bool closed = false;
    std::string file;  ///< The file name that errors give.

    /// Closed outlines inside a closed profile. None may cross another. One that lies inside a hole is solid again.
    std::vector<std::vector<ProfilePoint>> holes;
};

// The next three functions do not check that sizes are above 0. `extrude` refuses a profile with a size of 0.

/// Gives a closed rectangle whose bottom edge is centred on the line. Both sizes are in metres, and above 0.
[[nodiscard]] Profile rectangle_profile(double width, double height);

/// Gives a closed regular polygon whose points are `radius` metres from the line. It needs a radius above 0, and 3
/// sides or more. Throws Error past 10,000 sides.
[[nodiscard]] Profile circle_profile(double radius, std::size_t sides);

/// Gives an open, level strip that is centred on the line and faces up. The width is in metres, and above 0.
[[nodiscard]] Profile flat_profile(double width);

/// Needs a path that lies in a level plane. Gives its plan as a polyline that is within half the tolerance of it, and
/// creased at its corners. Throws Error if the tolerance or `max_angle` is out of range, or, naming `file`, if the path
/// is not flat. Past 10,000 points it stops refining, and gives a profile that `extrude` refuses.
[[nodiscard]] Profile profile_of(const Path& path, const CutOptions& options, const std::string& file = {});

struct ExtrudeOptions {
    LayoutOptions layout;  ///< For `fit` and `count`, a piece is one repeat of the texture.
    CutOptions cuts;
    WidthOptions width;
    bool caps = true;      ///< Close the ends of each open run, if the profile is closed.
    double uv_length = 1;  ///< Metres along the line for each unit of the texture coordinate V.
    std::optional<Paint> paint;
};

/// Needs a profile of two points or more, or three if it is closed. Gives the surface that it traces along each path,
/// which for a closed profile with caps is a watertight solid. Throws Error if the profile has too few points or over
/// 10,000, is closed with no area, crosses itself while closed, or has a hole that is outside it or crosses an outline.
/// Also throws if no whole repeat fits with `Fit::whole`, or the width cannot be fitted, as for `sweep`.
[[nodiscard]] Layer extrude(const std::vector<Path>& paths, const Profile& profile, const ExtrudeOptions& options,
                            Diagnostics& diagnostics);

/// How rigid pieces are stored in glTF.
enum class Instancing {
    nodes,  ///< One node for each piece, sharing a mesh.
    gpu,    ///< EXT_mesh_gpu_instancing.
    merge,  ///< Baked into one mesh.
};

/// A fence's meshes. Any may be left out, and a list of transforms needs none.
struct FenceMeshes {
    std::vector<Mesh> panels;
    std::optional<Mesh> post;
    std::optional<Mesh> corner_post;  ///< Empty: corners get `post`.
};

/// What a panel does between posts of different heights. With `rake` and `step`, spacing is measured in plan.
enum class Slope {
    tilt,  ///< The panel is aimed at the next post. In an upright layout it rakes.
    rake,  ///< The panel is sheared, so that its pickets stay plumb.
    step,  ///< The panel stays level, at the lower post's height.
};

/// Wires that hang from each post to the next, as catenaries.
struct WireOptions {
    static constexpr double default_radius = 0.01;

    std::vector<glm::dvec2> places;  ///< Where each wire is fixed, in metres in a post's frame.
    double sag = 0;                  ///< Metres by which a wire hangs below the middle of its two ends.
    double radius = default_radius;
    std::optional<Paint> paint;
};

struct FenceOptions {
    LayoutOptions layout;
    double spacing = 0;  ///< The chord between posts, in metres. 0: the panel's length.
    Instancing instancing = Instancing::nodes;
    Slope slope = Slope::tilt;
    bool posts_at_points = false;  ///< Posts stand at the path's points, and between them only by a spacing or a count.
    WireOptions wires;
};

/// Needs a panel, a spacing, a count or `posts_at_points`. Gives plumb posts an exact chord apart, with a panel from
/// each to the next and a post at every corner. Throws Error if nothing says how far apart the posts are, a panel is
/// flat in z or too long for a loop of the line, a closed run is to have one panel, or the line is vertical where
/// panels rake or step.
[[nodiscard]] Layer fence(const std::vector<Path>& paths, const FenceMeshes& meshes, const FenceOptions& options,
                          Diagnostics& diagnostics);

/// Props that are stretched in y, to reach from the line down to the ground, or to y = 0 with no terrain.
struct SupportOptions {
    std::optional<Mesh> foot;         ///< A rigid mesh that stands on the ground under each.
    std::optional<glm::dvec2> avoid;  ///< An envelope on the path, as in ClearanceOptions, that none may pierce.

    /// The envelope stands on these too, at their own heights. Any that is one of the layer's own paths is ignored.
    std::vector<Path> other_tracks;
};

/// `at` and `also_at` decide where props go if they have any distance, and otherwise a count does, and otherwise the
/// spacing.
struct PlaceOptions {
    LayoutOptions layout;
    double spacing = 0;      ///< Metres of arc length between props, along the line.
    std::vector<double> at;  ///< Distances on the path. Gaps do not apply to them.
    Instancing instancing = Instancing::nodes;
    std::vector<Distance> also_at;        ///< As `at`, and they may be names.
    std::optional<SupportOptions> reach;  ///< Make the props supports. The line then drapes as `path` by default.
};

/// Needs distances, a count or a spacing; a list of transforms needs no mesh. Gives rigid props with their origins on
/// the line, in its frames. Throws Error if nothing says where they go.
[[nodiscard]] Layer place(const std::vector<Path>& paths, const std::vector<Mesh>& props, const PlaceOptions& options,
                          Diagnostics& diagnostics);

struct ScatterOptions {
    LayoutOptions layout;  ///< The offset, the fit and the count do not apply, and picks are always random.
    double spacing = 0;    ///< The least distance between two props, in metres in plan.
    /// The least and the greatest distance from the nearest edge of any path. Empty: the inside of the closed paths.
    std::optional<glm::dvec2> band;
    std::optional<double> max_slope;  ///< Degrees. No prop stands on steeper ground.
    std::vector<Path> other_roads;    ///< Props keep off these by half their spacing, or the band's start if less.
    Instancing instancing = Instancing::nodes;
    std::vector<Junctions> other_junctions;  ///< Those of `other_roads`.
};

/// Needs a spacing above 0, and a band or a closed path. Gives upright props at random on the ground, or at y = 0 with
/// no terrain, so dense that few more would fit, and never on a path's width. A change to a path moves only the props
/// near it. Throws Error if the band is empty or starts below 0.
[[nodiscard]] Layer scatter(const std::vector<Path>& paths, const std::vector<Mesh>& props,
                            const ScatterOptions& options, Diagnostics& diagnostics);

/// How a flight turns between its keys.
enum class Aiming {
    quaternion,  ///< Rotations are interpolated along the shorter arc.
    points,      ///< The eye, its target and its up vector are interpolated.
};

/// A stretch on which a ride under gravity is kept at `speed` or more, for as long as any of its cars is on it.
struct Lift {
    Stretch stretch;
    double speed = 0;
};

struct AnimateOptions {
    static constexpr double default_fps = 30;
    static constexpr double default_fov = 50;

    LayoutOptions layout;  ///< Only the name, offset and ground apply; and for a ride the range and `upright`.
    double speed = 0;      ///< A ride's speed, in metres of path a second.
    double duration = 0;   ///< A ride's duration in seconds, used if it has no speed.
    Aiming aiming = Aiming::quaternion;
    double fps = default_fps;
    double fov = default_fov;  ///< A camera's vertical field of view, in degrees.
    std::optional<Mesh> mesh;  ///< The mesh to move, which faces +Z. Empty: a camera, which looks down its -Z.

    bool gravity = false;  ///< A ride starts at `speed`, which may be 0, and its energy sets its speed from there.
    double friction = 0;   ///< Under gravity, the metres of height that are lost for each metre of path.
    std::vector<Lift> lifts;
    std::size_t cars = 1;    ///< A ride is a train of so many. Their mean height sets its speed.
    double car_spacing = 0;  ///< Metres of path from each car to the next. 0: the mesh's length.
    /// What to aim at in every frame: a point, or the camera, mesh or first car of another animation.
    std::variant<std::monostate, glm::dvec3, Layer> look_at;
    bool measures = false;  ///< A CSV file of the frames also gets the speed and the felt force.
};

/// Needs a speed or a duration above 0, or gravity. Gives a camera, or the options' mesh, that moves along the path,
/// oriented by its frames. A ride that runs out of speed ends there, with a `stall` warning. Throws Error if nothing
/// sets it moving, or if the frame rate or the field of view is out of range.
[[nodiscard]] Layer ride(const Path& path, const AnimateOptions& options, Diagnostics& diagnostics);

/// Needs two points or more with a `time` of 0 or more, in rising order, including the first point and the last; they
/// may all be in one place. Gives a camera or a mesh that passes each at that time, turned as its `rotation` or
/// `look_at` says, or facing along the path if no point has either. Throws Error if the times or those keys are missing
/// or contradict each other, the description has track pieces, a closed path's last key does not repeat its first, or
/// the frame rate or the field of view is out of range.
[[nodiscard]] Layer fly(PathDescription keys, const PathOptions& shape, const AnimateOptions& options,
                        Diagnostics& diagnostics);

struct ClearanceOptions {
    LayoutOptions layout;   ///< Only what chooses the line and its runs applies, and `upright`.
    glm::dvec2 envelope{};  ///< Width and height of a rectangle with its bottom edge centred on the line.
    double tolerance = default_tolerance;  ///< An overlap of up to about this, in metres, is not a clash.
    bool against_terrain = false;          ///< The layout's terrain, if it has one, is an obstacle too.
};

/// Needs an envelope whose sizes are above 0. Sweeps it along each path, and adds a `clash` warning for each stretch
/// where it meets another stretch or an obstacle. Gives the number of clashes: a clash is not an Error. Throws Error as
/// a generator does, and if a size of the envelope is not above 0.
std::size_t check_clearance(const std::vector<Path>& paths, const std::vector<Obstacle>& obstacles,
                            const ClearanceOptions& options, Diagnostics& diagnostics);

}  // namespace splinecast
