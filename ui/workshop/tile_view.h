// An array in shared memory as a grid of cells: what each holds, or which thread wrote it.
#pragma once

#include "engine/core/settings.h"
#include "kernels/simt/trace.h"

#include <QWidget>

namespace warpfield {

class TileView final : public QWidget {
public:
    enum class Content { Values, Writers };

    TileView();

    void showArray(simt::SharedArray array, simt::Dim3 block, ColourMap colours);
    void setContent(Content content);
    /// Rings an element. One outside the array is shown beside the end that it is nearest to.
    void mark(std::optional<std::int64_t> element);
    [[nodiscard]] std::optional<std::int64_t> marked() const { return marked_; }

    /// What an element holds, and who wrote it.
    [[nodiscard]] QString describe(std::int64_t element) const;

private:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintCell(QPainter& painter, std::int64_t element, bool withText) const;
    [[nodiscard]] QString textOf(std::int64_t element) const;
    void paintIndices(QPainter& painter) const;
    [[nodiscard]] std::int64_t elements() const { return std::ssize(array_.values); }
    [[nodiscard]] std::int64_t columns() const;
    [[nodiscard]] std::int64_t rows() const { return (elements() + columns() - 1) / columns(); }
    [[nodiscard]] QRectF cell(std::int64_t element) const;

    simt::SharedArray array_;
    simt::Dim3 block_;
    ColourMap colours_ = ColourMap::Inferno;
    Content content_ = Content::Values;
    double low_ = 0;
    double high_ = 0;
    std::optional<std::int64_t> marked_;
    std::optional<std::int64_t> hovered_;
};

} // namespace warpfield
