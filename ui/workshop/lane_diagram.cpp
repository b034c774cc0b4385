#include "ui/workshop/lane_diagram.h"

#include "ui/theme.h"
#include "ui/workshop/thread_names.h"

#include <QMouseEvent>
#include <QPainter>

#include <set>

namespace warpfield {
namespace {

/// Neighbouring sectors differ in colour, so that the eye can follow their lines.
QColor sectorColour(int place) {
    constexpr std::array curves{0, 3, 5, 8};
    return curveColour(curves[place % curves.size()]);
}

/// Writes a number, unless it would run into its neighbours.
void paintNumber(QPainter& painter, const QRectF& box, std::int64_t number, int place) {
    const QString text = QString::number(number);
    const int every = qCeil((painter.fontMetrics().horizontalAdvance(text) + 2) / box.width());
    if (place % std::max(every, 1) == 0)
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
}

} // namespace

LaneDiagram::LaneDiagram() {
    setObjectName("lanes");
    setMouseTracking(true);
    setMinimumHeight(120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void LaneDiagram::showRequest(const simt::Request& request, simt::Dim3 block, const std::vector<int>& sides) {
    request_ = request;
    block_ = block;
    sides_ = sides;
    update();
}

std::vector<int> LaneDiagram::activeLanes() const {
    std::vector<int> lanes;
    for (int lane = 0; lane < warpLanes; ++lane)
        if ((request_.lanes >> lane & 1U) != 0)
            lanes.push_back(lane);
    return lanes;
}

QString LaneDiagram::describe(int lane) const {
    const int thread = request_.warp * warpLanes + lane;
    if (thread >= block_.count())
        return QString("Lane %1 has no thread: the block is too small to fill this warp").arg(lane);
    const QString who =
        QString("Lane %1 is thread %2").arg(lane).arg(placeText(block_.placeOf(thread), block_));
    if ((request_.lanes >> lane & 1U) == 0)
        return who + ", and takes no part";
    constexpr std::array verbs{"reads", "writes", "updates"};
    return QString("%1, and %2 %3")
        .arg(who, verbs.at(static_cast<std::size_t>(request_.access)),
             elementText(request_.array, floorDivide(request_.offsets[lane], request_.elementBytes), sides_));
}

QRectF LaneDiagram::laneBox(int lane) const {
    const double pitch = static_cast<double>(width()) / warpLanes;
    return {lane * pitch, fontMetrics().height() + 3.0, pitch, fontMetrics().height() + 3.0};
}

void LaneDiagram::paintEvent(QPaintEvent* /*event*/) {
    if (request_.lanes == 0)
        return;
    QPainter painter(this);
    const int line = fontMetrics().height();
    painter.setPen(palette().color(hovered_ < 0 ? QPalette::Shadow : QPalette::Text));
    painter.drawText(rect(), Qt::AlignTop,
                     hovered_ < 0 ? "The warp's lanes. Point at one to see its element."
                                  : describe(hovered_));
    const double top = laneBox(0).bottom();
    const double bottom = std::min<double>(height(), 24 * line);
    painter.setPen(palette().color(QPalette::Shadow));
    painter.drawText(QRectF(0, 0, width(), bottom), Qt::AlignBottom,
                     request_.inSharedMemory
                         ? "The 32 banks. Each box under a bank is a word that it must serve."
                         : "The sectors that are moved. The bytes that are used are filled in.");

    QFont small = font();
    small.setPixelSize(qRound(0.84 * fontInfo().pixelSize()));
    painter.setFont(small);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF room(QPointF(0, top), QPointF(width(), bottom - line - 2));
    paintLanes(painter, request_.inSharedMemory ? paintBanks(painter, room) : paintSectors(painter, room));
}

std::vector<LaneDiagram::Link> LaneDiagram::paintSectors(QPainter& painter, const QRectF& room) const {
    std::map<std::int64_t, std::vector<int>> lanesOf;
    for (const int lane : activeLanes())
        lanesOf[floorDivide(request_.offsets[lane], simt::sectorBytes)].push_back(lane);

    const double line = fontMetrics().height();
    const auto count = static_cast<double>(lanesOf.size());
    const double pitch = std::min(room.width() / count, room.width() / 4);
    std::vector<Link> links;
    for (int place = 0; const auto& [sector, lanes] : lanesOf) {
        const double left = room.center().x() + (place - count / 2) * pitch;
        const QRectF box(left + 1.5, room.bottom() - 2.4 * line, pitch - 3, 1.4 * line);
        const double byte = box.width() / simt::sectorBytes;
        const QColor colour = sectorColour(place);
        painter.fillRect(box, palette().base());
        for (const int lane : lanes) {
            const auto first = static_cast<double>(request_.offsets[lane] - sector * simt::sectorBytes);
            const QRectF used =
                QRectF(box.left() + first * byte, box.top(), request_.bytes * byte, box.height()) & box;
            painter.fillRect(used.width() > 6 ? used.adjusted(0.5, 0, -0.5, 0) : used, colour);
            links.push_back({lane, {used.center().x(), box.top()}, colour});
        }
        painter.setPen(palette().color(QPalette::Dark));
        painter.drawRect(box);
        painter.setPen(palette().color(QPalette::Shadow));
        const bool crowded =
            painter.fontMetrics().horizontalAdvance(QString::number(lanesOf.rbegin()->first)) + 4 > pitch;
        if (!crowded || place % 3 == 1)
            painter.drawText(QRectF(left, box.bottom(), pitch, line), Qt::AlignCenter | Qt::TextDontClip,
                             QString::number(sector));
        ++place;
    }
    return links;
}

std::vector<LaneDiagram::Link> LaneDiagram::paintBanks(QPainter& painter, const QRectF& room) const {
    const auto wordOf = [this](std::int64_t offset) {
        return request_.firstBank + floorDivide(offset, simt::bankBytes);
    };
    const auto bankOf = [](std::int64_t word) {
        return word - simt::bankCount * floorDivide(word, simt::bankCount);
    };
    std::array<std::set<std::int64_t>, simt::bankCount> words;
    for (const int lane : activeLanes())
        for (int byte = 0; byte < request_.bytes; byte += simt::bankBytes)
            words.at(bankOf(wordOf(request_.offsets[lane] + byte)))
                .insert(wordOf(request_.offsets[lane] + byte));
    const auto passes = std::ssize(std::ranges::max(words, {}, &std::set<std::int64_t>::size));
    const auto colourOf = [&](std::int64_t bank) {
        const bool crowded =
            std::ssize(words.at(bank)) > std::max<std::int64_t>(passes - request_.conflicts, 1);
        return crowded ? palette().color(QPalette::BrightText) : curveColour(0);
    };

    const double line = fontMetrics().height();
    const double wordHeight = std::min(0.7 * line, 0.45 * room.height() / static_cast<double>(passes));
    const double top = room.bottom() - static_cast<double>(passes) * wordHeight - line - 3;
    for (int bank = 0; bank < simt::bankCount; ++bank) {
        const QRectF box(laneBox(bank).left(), top, laneBox(bank).width(), line + 2);
        painter.fillRect(box.adjusted(1, 0, -1, 0), palette().button());
        painter.setPen(words.at(bank).empty() ? palette().color(QPalette::Dark)
                                              : palette().color(QPalette::Text));
        paintNumber(painter, box, bank, bank);
        for (int pass = 0; pass < std::ssize(words.at(bank)); ++pass)
            painter.fillRect(QRectF(box.left() + 1, box.bottom() + 1 + pass * wordHeight, box.width() - 2,
                                    std::max(wordHeight - 1, 0.7 * wordHeight)),
                             colourOf(bank));
    }
    std::vector<Link> links;
    for (const int lane : activeLanes()) {
        const auto bank = static_cast<int>(bankOf(wordOf(request_.offsets[lane])));
        links.push_back({lane, {laneBox(bank).center().x(), top}, colourOf(bank)});
    }
    return links;
}

void LaneDiagram::paintLanes(QPainter& painter, const std::vector<Link>& links) const {
    for (int lane = 0; lane < warpLanes; ++lane) {
        const QRectF box = laneBox(lane);
        const auto link = std::ranges::find(links, lane, &Link::lane);
        const bool active = link != links.end();
        const QColor paper = palette().color(QPalette::Window);
        if (active) {
            const bool quiet = hovered_ >= 0 && hovered_ != lane;
            painter.setPen(QPen(quiet ? blend(link->colour, paper, 0.6) : link->colour,
                                (hovered_ == lane ? 2.5 : 1.2) * strokeScale(*this)));
            painter.drawLine(QPointF(box.center().x(), box.bottom()), link->end);
        }
        painter.fillRect(box.adjusted(1, 0, -1, 0),
                         active ? blend(link->colour, paper, 0.55) : palette().color(QPalette::Base));
        painter.setPen(palette().color(active ? QPalette::Text : QPalette::Dark));
        paintNumber(painter, box, lane, lane);
    }
}

void LaneDiagram::mouseMoveEvent(QMouseEvent* event) {
    const bool near = event->position().y() < laneBox(0).bottom() + fontMetrics().height();
    hovered_ = near ? std::clamp(event->pos().x() * warpLanes / width(), 0, warpLanes - 1) : -1;
    update();
}

void LaneDiagram::leaveEvent(QEvent* /*event*/) {
    hovered_ = -1;
    update();
}

} // namespace warpfield
