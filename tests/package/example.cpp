// Sweeps a tile along a path that is made in code: example TILE OUTPUT
#include <iostream>

#include <splinecast/io.hpp>

int main(int count, char** words) {
    if (count != 3) {
        std::cerr << "usage: example TILE OUTPUT\n";
        return 2;
    }
    try {
        const splinecast::Path path({.points = {{{0, 0, 0}}, {{0, 1, 40}}, {{30, 3, 70}}}});
        splinecast::Diagnostics diagnostics;
        const splinecast::Mesh tile = splinecast::read_mesh(words[1], {}, diagnostics);
        const splinecast::Layer road = splinecast::sweep({path}, {.tiles = {tile}}, {}, diagnostics);
        splinecast::write_model({road}, words[2], diagnostics);
        std::cout << road.pieces() << " tiles\n";
    } catch (const splinecast::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
