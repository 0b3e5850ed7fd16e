// Elevation files, and where on the Earth they lie.
#include <fmt/core.h>
#include <tiffio.h>

#include "formats/images/pixels.hpp"
#include "support/workspace.hpp"
#include "terrain/ground.hpp"

namespace splinecast {
namespace {

/// A GeoTIFF of 40 by 24 pixels, in which the one in column x and row y is 100 + 3x + y, but for no data at (30, 20).
struct TiffRecipe {
    std::vector<double> corner_and_scale{8, 47, 0.001, 0.001};
    std::vector<std::uint16_t> keys{1024, 2};  // Each GeoKey, and its value.
    bool is_tiled = false;
    int compression = COMPRESSION_NONE;
    const char* mode = "w";
    bool masks_first_columns = false;

    template <typename Sample = std::int16_t>
    void write(const char* file) const {
        TIFF* tiff = TIFFOpen(file, mode);
        place(tiff);
        const int format = std::is_integral_v<Sample> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP;
        const int across = is_tiled ? 16 : 40;
        for (const auto& [tag, value] : std::initializer_list<std::pair<std::uint32_t, int>>{
                 {TIFFTAG_IMAGEWIDTH, 40},
                 {TIFFTAG_IMAGELENGTH, 24},
                 {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
                 {TIFFTAG_SAMPLEFORMAT, format},
                 {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                 {TIFFTAG_COMPRESSION, compression},
                 {is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16},
                 {is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH, across}}) {
            TIFFSetField(tiff, tag, value);
        }
        for (int top = 0, number = 0; top < 24; top += 16) {
            for (int left = 0; left < 40; left += across) {
                std::vector<Sample> block;
                for (int i = 0; i < across * (is_tiled ? 16 : std::min(16, 24 - top)); ++i) {
                    const glm::ivec2 pixel(left + i % across, top + i / across);
                    block.push_back(
                        static_cast<Sample>(pixel == glm::ivec2(30, 20) ? -7 : 100 + 3 * pixel.x + pixel.y));
                }
                (is_tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
                    tiff, static_cast<std::uint32_t>(number++), block.data(),
                    static_cast<tmsize_t>(block.size() * sizeof(Sample)));
            }
        }
        if (masks_first_columns) {
            add_mask(tiff);
        }
        TIFFClose(tiff);
    }

    static void add_mask(TIFF* tiff) {
        TIFFWriteDirectory(tiff);
        for (const auto& [tag, value] :
             std::initializer_list<std::pair<std::uint32_t, int>>{{TIFFTAG_SUBFILETYPE, FILETYPE_MASK},
                                                                  {TIFFTAG_IMAGEWIDTH, 40},
                                                                  {TIFFTAG_IMAGELENGTH, 24},
                                                                  {TIFFTAG_BITSPERSAMPLE, 1},
                                                                  {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MASK}}) {
            TIFFSetField(tiff, tag, value);
        }
        std::array<unsigned char, 5> bits{0x3F, 0xFF, 0xFF, 0xFF, 0xFF};
        for (std::uint32_t row = 0; row < 24; ++row) {
            TIFFWriteScanline(tiff, bits.data(), row, 0);
        }
    }

    void place(TIFF* tiff) const {
        static std::string name = "geo";
        static const std::array<TIFFFieldInfo, 4> fields{
            {{33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
             {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
             {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name.data()},
             {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()}}};
        TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
        const std::array<double, 3> scale{corner_and_scale[2], corner_and_scale[3], 0};
        const std::array<double, 6> tie{0, 0, 0, corner_and_scale[0], corner_and_scale[1], 0};
        std::vector<std::uint16_t> directory{1, 1, 0, static_cast<std::uint16_t>(keys.size() / 2)};
        for (std::size_t i = 0; i < keys.size(); i += 2) {
            directory.insert(directory.end(), {keys[i], 0, 1, keys[i + 1]});
        }
        TIFFSetField(tiff, 33550, 3, scale.data());
        TIFFSetField(tiff, 33922, 6, tie.data());
        TIFFSetField(tiff, 34735, static_cast<int>(directory.size()), directory.data());
        TIFFSetField(tiff, 42113, "-7");
    }
};

class Elevation : public Workspace {
protected:
    Diagnostics diagnostics;

    std::shared_ptr<const Ground> map(const std::string& file, const TerrainOptions& options = {}) {
        return read_terrain(file, options, diagnostics).ground();
    }

    /// The height at a longitude and a latitude, as a geographic path with this origin finds it.
    double height_on(const std::string& file, const Vec2& lon_lat, const Vec2& origin) {
        const Path path = load("walk.geojson",
                               fmt::format(R"({{"type": "LineString", "coordinates": [[{}, {}], [{}, {}]]}})",
                                           lon_lat.x, lon_lat.y, origin.x, origin.y),
                               {.geo_origin = origin});
        return map(file, {.geo_origin = origin})->height(in_plan(path.frame_at(0).position));
    }
};

TEST_F(Elevation, AGeoTiffOfAnyLayoutHasItsHeightsAtItsPixelsCentres) {
    TiffRecipe{}.write("strips.tif");
    TiffRecipe{.is_tiled = true, .compression = COMPRESSION_ADOBE_DEFLATE}.write<float>("tiles.tif");
    TiffRecipe{.compression = COMPRESSION_LZW, .mode = "wb8"}.write<double>("big.TIFF");
    TiffRecipe{.corner_and_scale = {8.0005, 46.9995, 0.001, 0.001}, .keys = {1024, 2, 1025, 2}}.write<std::int32_t>(
        "points.tif");
    for (const char* file : {"strips.tif", "tiles.tif", "big.TIFF", "points.tif"}) {
        EXPECT_NEAR(height_on(file, {8.0355, 46.9775}, {8.01, 46.99}), 100 + 3 * 35 + 22, 1e-4) << file;
        EXPECT_NEAR(height_on(file, {8.001, 46.999}, {8.9, 46}), 102, 1e-4) << file;
        EXPECT_TRUE(std::isnan(height_on(file, {8.03, 46.98}, {8.01, 46.99}))) << file;
    }
}

// By UTM's definition, zone 32's central meridian is 9 degrees east and has an easting of 500 km. The equator has a
// northing of 0, or of 10,000 km in the south, and a degree of latitude there is 110,574.4 m, times 0.9996.
TEST_F(Elevation, UtmIsPlacedUnderAGeographicPathAndIsPlanDataOtherwise) {
    TiffRecipe{{499'895, 205, 10, 10}, {1024, 1, 3072, 32632}}.write("north.tif");
    TiffRecipe{{499'895, 10'000'005, 10, 10}, {1024, 1, 3072, 32732}}.write("south.tif");
    EXPECT_NEAR(height_on("north.tif", {9, 0.001}, {9.001, 0}), 130 + 20 - 11.05301, 1e-3);
    EXPECT_NEAR(height_on("south.tif", {9, -0.001}, {9.001, 0}), 130 + 11.05301, 1e-3);
    EXPECT_NEAR(map("north.tif")->height({500'000, -200}), 130, 1e-9);
}

TEST_F(Elevation, AnotherProjectionIsNamedWithTheCommandThatConvertsIt) {
    TiffRecipe{{400'000, 300'000, 10, 10}, {1024, 1, 3072, 27700}}.write("britain.tif");
    EXPECT_TRUE(mentions(error_of([&] { map("britain.tif", {.geo_origin = Vec2(-2, 52)}); }),
                         {"EPSG:27700", "gdalwarp -t_srs EPSG:4326"}));
    EXPECT_NEAR(map("britain.tif")->height({400'005, -299'995}), 100, 1e-9);
    TiffRecipe{{1000, 2000, 10, 10}, {1024, 1, 3072, 2222, 3076, 9002}}.write("feet.tif");
    EXPECT_NEAR(map("feet.tif")->height(Vec2(1015, -1995) * 0.3048), 103 * 0.3048, 1e-5);
}

TEST_F(Elevation, AnEsriGridIsInDegreesOnlyIfItSaysSoOrThePathIs) {
    write("a.asc", "NCOLS 3\r\nNROWS 2\r\nXLLCORNER 8\r\nYLLCORNER 46\r\nCELLSIZE 0,5\r\n1 2 3\r\n4,5 5 6\r\n");
    EXPECT_NEAR(map("a.asc")->height({8.25, -46.25}), 4.5, 1e-9);
    EXPECT_NEAR(height_on("a.asc", {9, 46.75}, {8.5, 46.5}), 2.5, 1e-5);
    write("a.prj", R"(GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433]])");
    EXPECT_NEAR(map("a.asc")->height({0, 0}), 3.5, 1e-5);
    EXPECT_THAT(diagnostics.guesses.back(), HasSubstr("--geo-origin 8.7500000,46.5000000"));
    write("b.asc", "ncols 2 nrows 2 xllcenter 499990 yllcenter -10 dx 20 dy 40 0 0 0 8");
    write("b.prj", R"(PROJCS["ETRS_1989_UTM_Zone_32N",GEOGCS["x",UNIT["Degree",0.01745]],UNIT["Meter",1.0]])");
    EXPECT_NEAR(height_on("b.asc", {9, 0}, {9.0001, 0}), 3, 1e-4);
    write("b.prj", read("b.prj") + R"(,VERTCS["NAVD_1988",UNIT["Foot",0.3048]])");
    EXPECT_NEAR(height_on("b.asc", {9, 0}, {9.0001, 0}), 3 * 0.3048, 1e-4);
}

TEST_F(Elevation, ADamagedEsriGridIsRefusedAtItsLine) {
    const std::string header = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (const auto& [text, wanted] : {std::pair{header + "1 2\n3", "a.asc, line 7"},
                                       {header + "1 2\n3 4\n5", "more than 2 by 2"},
                                       {header + "1 2\nx 4", "'x' is not a number"},
                                       {"ncolls 2", "did you mean 'ncols'"},
                                       {"ncols 2e5 nrows 2e5", "past the limit"}}) {
        write("a.asc", text);
        EXPECT_THAT(error_of([&] { map("a.asc"); }), HasSubstr(wanted));
    }
}

TEST_F(Elevation, AnSrtmTileIsBigEndianAndLiesWhereItsNameSays) {
    write("s02w180.SRTMGL1.hgt", std::string("\1\0\0\0\0\0\0\0\xFF\xFE\0\0\0\0\0\0\x80\0", 18));
    EXPECT_NEAR(height_on("s02w180.SRTMGL1.hgt", {-180, -1}, {179.9, -1.2}), 256, 1e-3);
    EXPECT_NEAR(height_on("s02w180.SRTMGL1.hgt", {-179.5, -1.5}, {-179.9, -1.2}), -2, 1e-3);
    EXPECT_TRUE(std::isnan(height_on("s02w180.SRTMGL1.hgt", {-179.2, -1.8}, {-179.9, -1.2})));
    write("tile.hgt", std::string(18, 0));
    EXPECT_THAT(error_of([&] { map("tile.hgt"); }), HasSubstr("N44W072.hgt"));
}

TEST_F(Elevation, APathThatMissesAMapIsToldWhereEachLies) {
    TiffRecipe{}.write("map.tif");
    for (const auto& [place, wanted] : {std::pair{"8.1, 47], [8.2, 47", "the path spans longitude 8.1000 to 8.2000"},
                                        {"-71, 44], [-71, 45", "longitude -71.0000"}}) {
        write("walk.geojson", fmt::format(R"({{"type": "LineString", "coordinates": [[{}]]}})", place));
        EXPECT_TRUE(mentions(run("info walk.geojson --terrain map.tif", 1).err,
                             {"misses", wanted, "longitude 8.0005 to 8.0395"}));
    }
}

TEST_F(Elevation, AMapFollowsTheOriginOfALaterLayersPath) {
    TiffRecipe{}.write("map.tif");
    write("walk.geojson", R"({"type": "LineString", "coordinates": [[8.0105, 46.9895], [8.02, 46.99]]})");
    write(
        "scene.json",
        R"({"terrain": "map.tif", "layers": [{"kind": "terrain", "terrain_tolerance": 5}, {"kind": "place", "path": "walk.geojson", "at": 0}]})");
    EXPECT_TRUE(are_near(places("build scene.json", "prop"), {{0, 140, 0}}, 1e-3));
}

TEST_F(Elevation, RawAndEncodedHeightmapsGiveTheirHeights) {
    write("a.r16", std::string("\0\1\0\0\0\0\xFF\xFF", 8));
    EXPECT_NEAR(map("a.r16", {{2, 65.535, 2}})->height({-1, -1}), 0.256, 1e-9);
    write("a.png", encode_png("\x01\x86\xB0\xFF\x80\x02\x80\xFF\0\0\0\0", {3, 1, 4}));
    const auto encoded = [&](TerrainEncoding encoding) {
        return map("a.png", {.size = {2, 0, 2}, .encoding = encoding});
    };
    EXPECT_NEAR(encoded(TerrainEncoding::mapbox)->height({-1, 0}), 1.6, 1e-6);
    EXPECT_NEAR(encoded(TerrainEncoding::terrarium)->height({0, 0}), 2.5, 1e-6);
    EXPECT_TRUE(std::isnan(encoded(TerrainEncoding::terrarium)->height({0.5, 0})));
    EXPECT_THAT(diagnostics.warnings, IsEmpty());
    write("b.png", encode_png("\x01\x86\x05\x01\x87\xF0", {2, 1, 3}));
    map("b.png", {{2, 1, 2}});
    EXPECT_THAT(diagnostics.warnings.at(0).message, HasSubstr("--terrain-encoding mapbox"));
}

TEST_F(Elevation, ACarvedMapKeepsItsPlaceOnTheEarth) {
    TiffRecipe{{499'895, 205, 10, 10}, {1024, 1, 3072, 32632}}.write("map.tif");
    write("walk.geojson", R"({"type": "LineString", "coordinates": [[9, 0.001], [9.001, 0.001]]})");
    run("extrude walk.geojson --profile flat:1 --terrain map.tif --carve 15 --carve-depth 4 --heightmap out.asc -o "
        "out.glb");
    EXPECT_NEAR(height_on("out.asc", {9.0005, 0.001}, {9, 0}), height_on("map.tif", {9.0005, 0.001}, {9, 0}) - 4, 0.01);
    run("terrain --terrain map.tif --heightmap again.asc -o out.glb");
    write("plain.r16", std::string(8, 0));
    run("terrain --terrain plain.r16 --terrain-size 20,1,20 --heightmap again.asc -o out.glb");
    EXPECT_EQ(read("again.prj"), "");
}

TEST_F(Elevation, AMaskAndAVerticalSystemInFeetApplyAndOnesBesideTheFileAreADoubt) {
    TiffRecipe{
        .corner_and_scale = {0, 0, 10, 10}, .keys = {1024, 1, 3072, 26919, 4096, 8228}, .masks_first_columns = true}
        .write("map.tif");
    EXPECT_TRUE(std::isnan(map("map.tif")->height({24, 5})));
    EXPECT_NEAR(map("map.tif")->height({35, 5}), 109 * 0.3048, 1e-5);
    EXPECT_THAT(diagnostics.warnings, IsEmpty());
    write("map.tif.aux.xml", "<PAMDataset><PAMRasterBand><Scale>0.1</Scale></PAMRasterBand></PAMDataset>");
    map("map.tif");
    EXPECT_THAT(diagnostics.warnings.at(0).message, HasSubstr(".aux.xml"));
}

}  // namespace
}  // namespace splinecast
