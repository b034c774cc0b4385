#include "ui/export/clip.h"

#include "engine/run/replay.h"
#include "ui/enclosure/scenery_look.h"
#include "ui/export/figures.h"
#include "ui/figure.h"
#include "ui/shading.h"

#include <cgif.h>

namespace warpfield {
namespace {

/// A GIF has 256 colours: most go to the colour map, the rest to isolines, text and a warning. A slice in the
/// 3D view has a second map, and no isolines.
QList<QRgb> gifColours(ColourMap map, bool spatial) {
    QList<QRgb> colours;
    const auto add = [&](int count, const auto& colourAt) {
        for (int index = 0; index < count; ++index)
            colours << colourAt(index / (count - 1.0));
    };
    const auto along = [](ColourMap which) {
        return [&ramp = colourRamp(which)](double shade) { return colourAlong(ramp, shade); };
    };
    const auto mapped = along(map);
    const auto towards = [](QRgb from, int grey, double part) {
        const auto channel = [&](int value) { return qRound(value + (grey - value) * part); };
        return qRgb(channel(qRed(from)), channel(qGreen(from)), channel(qBlue(from)));
    };
    if (spatial) {
        add(120, mapped);
        add(102, along(companionOf(map)));
        colours << SceneryLook::pathInk.rgb();
    } else {
        add(183, mapped);
        colours << insulatorColour(map).rgb();
        add(24, [&](double shade) { return towards(mapped(0.65 * shade), 255, 0.4); });
        add(16, [&](double shade) { return towards(mapped(0.65 + 0.35 * shade), 0, 0.4); });
    }
    add(28, [&](double shade) { return towards(qRgb(0, 0, 0), 255, shade); });
    add(4, [&](double shade) { return towards(warningColour.rgb(), 255, 0.75 * shade); });
    return colours;
}

class GifWriter {
public:
    GifWriter(const QString& path, QList<QRgb> colours)
        : file_(path, {"gif"}), colours_(std::move(colours)) {}

    void add(const QImage& frame, int hundredths) {
        if (!gif_)
            start(frame.size());
        const QImage indexed = frame.convertToFormat(QImage::Format_Indexed8, colours_);
        std::vector<uint8_t> indices;
        for (int y = 0; y < indexed.height(); ++y) // Qt pads its rows.
            std::copy_n(indexed.constScanLine(y), indexed.width(), std::back_inserter(indices));
        CGIF_FrameConfig config{.pImageData = indices.data(),
                                .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                                .delay = static_cast<uint16_t>(hundredths)};
        require(cgif_addframe(gif_.get(), &config) == CGIF_OK);
    }

    void commit() {
        require(cgif_close(gif_.release()) == CGIF_OK);
        file_.commit();
    }

private:
    static void require(bool done) {
        if (!done)
            throw RunError("The GIF could not be encoded.");
    }

    void start(QSize size) {
        for (const QRgb colour : colours_)
            for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour)})
                palette_.push_back(static_cast<uint8_t>(channel));
        CGIF_Config config{.pGlobalPalette = palette_.data(),
                           .attrFlags = CGIF_ATTR_IS_ANIMATED,
                           .width = static_cast<uint16_t>(size.width()),
                           .height = static_cast<uint16_t>(size.height()),
                           .numGlobalPaletteEntries = static_cast<uint16_t>(colours_.size()),
                           .pWriteFn =
                               [](void* device, const uint8_t* bytes, size_t count) {
                                   static_cast<QIODevice*>(device)->write(
                                       reinterpret_cast<const char*>(bytes), static_cast<qint64>(count));
                                   return 0; // A failed write shows when the file is committed.
                               },
                           .pContext = &file_.device()};
        gif_.reset(cgif_newgif(&config));
        require(gif_ != nullptr);
    }

    OutputFile file_;
    QList<QRgb> colours_;
    std::vector<uint8_t> palette_;
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
};

} // namespace

void writeClip(Session& session, qint64 steps, const QString& path, const ExportOptions& options,
               const Progress& progress) {
    std::optional<GifWriter> gif;
    if (!path.endsWith(".png", Qt::CaseInsensitive))
        gif.emplace(path,
                    gifColours(session.settings().colours, Run{session}.frame().heatmap.legend.spatial));
    const QSize pixels = options.pixels.width() > 0 ? options.pixels : QSize(gif ? 640 : 1280, 0);
    const std::vector<qint64> counts = session.simulation().followsTime()
                                           ? clipStepsInTime(session, steps, options.frames, progress)
                                           : clipSteps(steps, options.frames);

    session.reset();
    int number = 0;
    for (const qint64 count : counts) {
        const auto report = [&] {
            progress(qUtf8Printable(QString("Frame %1 of %2").arg(number + 1).arg(counts.size())),
                     number / static_cast<double>(counts.size()));
        };
        report();
        runUntil(session, count, report);
        ++number;
        if (gif) {
            gif->add(render(fieldDrawing({session}), pixels), number == std::ssize(counts) ? 200 : 7);
        } else {
            OutputFile file(path.chopped(4) + QString("-%1.png").arg(number, 4, 10, QChar('0')), {"png"});
            writePicture(fieldDrawing({session}), file, pixels);
        }
    }
    if (gif)
        gif->commit();
}

} // namespace warpfield
