#pragma once

#include "base/geometry.hpp"

#include <cassert>
#include <span>
#include <vector>

namespace lintel {

/// Every square of a rectangle in reading order, for a range-based `for`.
class SquareRange {
public:
    class Iterator {
    public:
        constexpr Iterator(Square square, int left, int right) : square_(square), left_(left), right_(right) {}

        constexpr Square operator*() const { return square_; }
        constexpr Iterator& operator++() {
            if (++square_.x == right_) {
                square_ = {left_, square_.y + 1};
            }
            return *this;
        }
        constexpr bool operator==(const Iterator& other) const { return square_ == other.square_; }

    private:
        Square square_;
        int left_;
        int right_;
    };

    constexpr explicit SquareRange(Rect rect) : rect_(rect.width > 0 && rect.height > 0 ? rect : Rect{}) {}

    constexpr Iterator begin() const { return {{rect_.x, rect_.y}, rect_.x, rect_.x + rect_.width}; }
    constexpr Iterator end() const { return {{rect_.x, rect_.y + rect_.height}, rect_.x, rect_.x + rect_.width}; }

private:
    Rect rect_;
};

constexpr SquareRange squares_of(Rect rect) {
    return SquareRange(rect);
}

/// One `Cell` for each square of a floor. For yes or no, use `std::uint8_t`: `bool` has no references.
template <typename Cell>
class Grid {
public:
    Grid() = default;
    Grid(int width, int height, const Cell& fill = {})
        : width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height, fill) {}

    int width() const { return width_; }
    int height() const { return height_; }
    Rect bounds() const { return {0, 0, width_, height_}; }
    SquareRange squares() const { return squares_of(bounds()); }

    bool contains(Square square) const {
        return static_cast<unsigned>(square.x) < static_cast<unsigned>(width_) &&
               static_cast<unsigned>(square.y) < static_cast<unsigned>(height_);
    }

    Cell& operator[](Square square) { return cells_[offset(square)]; }
    const Cell& operator[](Square square) const { return cells_[offset(square)]; }

    /// The cell, or `outside` beyond the edge.
    Cell get(Square square, const Cell& outside = {}) const { return contains(square) ? (*this)[square] : outside; }

    /// All cells in reading order.
    std::span<Cell> cells() { return cells_; }
    std::span<const Cell> cells() const { return cells_; }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    std::size_t offset(Square square) const {
        assert(contains(square));
        return static_cast<std::size_t>(square.y) * width_ + square.x;
    }

    int width_ = 0;
    int height_ = 0;
    std::vector<Cell> cells_;
};

} // namespace lintel
