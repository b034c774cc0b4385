#include "engine/simulations/kernel/bindings.h"

#include "engine/formats/input_file.h"
#include "engine/simulations/kernel/cases.h"
#include "engine/simulations/kernel/formulas.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

namespace warpfield::workshop {
namespace {

QString sourceTextOf(const QString& path) {
    try {
        QFile file(path);
        openInputFile(file, mostSourceBytes);
        const QString text = QTextStream(&file).readAll().replace("\r\n", "\n");
        return text.contains('\n') ? text : text + '\n';
    } catch (const InputError& error) {
        const QString sentence = error.what();
        refuse(sentence.front().toLower() + sentence.sliced(1).chopped(1));
    }
}

QStringList partsOf(const QString& text, QChar separator, int most) {
    QStringList parts;
    for (const QString& part : text.split(separator))
        if (!part.trimmed().isEmpty())
            parts << part.trimmed();
    if (parts.size() > most)
        refuse(QString("there are more than the limit of %1").arg(most));
    return parts;
}

/// One number keeps the shape of `like`.
Size parseKernelSize(const QString& text, Size like) {
    const QStringList sides = splitDimensions(text);
    if (sides.size() > 2)
        refuse(QString("\"%1\" has %2 sides, but a kernel's size has one or two")
                   .arg(text, countText(sides.size())));
    const auto side = [](const QString& length) { return static_cast<int>(parseWhole(length, 1, 1 << 30)); };
    return {side(sides.front()), sides.size() == 1 && like.y == 1 ? 1 : side(sides.back())};
}

} // namespace

Binding sourceFile(const Member<SourceFile>& member) {
    const auto parse = [=](Settings& settings, const QString& given) {
        if (given.isEmpty() || given == "none")
            member(settings) = {};
        else if (isFileName(given))
            member(settings) = {sourceTextOf(given),
                                given.startsWith(':') ? QString() : QFileInfo(given).absoluteFilePath()};
        else
            member(settings).text = given;
    };
    return {.editor = Editor::None,
            .syntax = "FILE",
            .parse = parse,
            .format = [=](const Settings& settings) { return member(settings).text; },
            .readsFile = true};
}

Binding checkedText(const Member<QString>& member, const QString& syntax, const QString& word,
                    const std::function<void(const QString&)>& check) {
    const auto parse = [=](Settings& settings, const QString& given) {
        const QString text = given.trimmed() == word ? QString() : given.trimmed();
        if (check && (word.isEmpty() || !text.isEmpty()))
            check(text);
        member(settings) = text;
    };
    return {
        .editor = Editor::Text, .syntax = syntax, .parse = parse, .format = [=](const Settings& settings) {
            return member(settings).isEmpty() ? word : member(settings);
        }};
}

Binding checkedList(const Member<QStringList>& member, const QString& syntax, QChar separator,
                    const std::function<void(const QStringList&)>& check) {
    const auto parse = [=](Settings& settings, const QString& text) {
        const QStringList parts = partsOf(text, separator, 100);
        if (check)
            check(parts);
        member(settings) = parts;
    };
    return {
        .editor = Editor::Text,
        .syntax = syntax,
        .parse = parse,
        .format = [=](const Settings& settings) { return member(settings).join(separator + QString(" ")); },
        .joinsRepeats = true,
        .separator = separator};
}

Binding kernelSize() {
    const Member<Size> member(&KernelSettings::size);
    return {Editor::Slider,
            "N|NXxNY",
            words("8 16 32 33 64 65 100 128 129 256 257 512 1000 1024 2048 4096"),
            [=](Settings& settings, const QString& text) {
                member(settings) = parseKernelSize(text, member(settings));
            },
            [=](const Settings& settings) { return sizeText(member(settings)); },
            [=](const Settings& settings) { return std::max(member(settings).x, member(settings).y); }};
}

Binding sizeList() {
    const auto parse = [](Settings& settings, const QString& text) {
        auto& own = settings.as<KernelSettings>();
        std::vector<Size> sizes;
        for (const QString& part : partsOf(QString(text).replace(',', ';'), ';', mostCheckSizes))
            sizes.push_back(parseKernelSize(part, own.size));
        own.checkSizes = sizes;
    };
    const auto format = [](const Settings& settings) {
        QStringList parts;
        std::ranges::transform(settings.as<KernelSettings>().checkSizes, std::back_inserter(parts), sizeText);
        return parts.join("; ");
    };
    return {
        .editor = Editor::None, .syntax = "NXxNY", .parse = parse, .format = format, .joinsRepeats = true};
}

Binding swapPair() {
    const auto parse = [](Settings& settings, const QString& text) {
        const QStringList names = text.split(QRegularExpression(R"([\s,;]+)"), Qt::SkipEmptyParts);
        if (!names.empty() && (names.size() != 2 || names.front() == names.back()))
            refuse(QString("\"%1\" is not the names of two arrays, as in \"a b\"").arg(text));
        settings.as<KernelSettings>().swap = names;
    };
    return {.editor = Editor::Text,
            .syntax = "\"A B\"",
            .parse = parse,
            .format = [](const Settings& settings) { return settings.as<KernelSettings>().swap.join(' '); }};
}

Binding cardChoice() {
    std::vector<std::pair<QString, QString>> keys;
    for (const Card& card : cards())
        keys.emplace_back(card.key, card.key);
    return choice(&KernelSettings::card, keys);
}

Binding solidBlock(const QStringList& stops) {
    const auto parse = [](Settings& settings, const QString& text) {
        const QStringList sides = splitDimensions(text);
        if (sides.size() > 3)
            refuse(QString("\"%1\" has %2 sides, but a block has at most three")
                       .arg(text, countText(sides.size())));
        const auto side = [&](int axis, int most) {
            return static_cast<int>(parseWhole(sides.value(axis, "1"), 1, most));
        };
        const simt::Dim3 block{side(0, 1'000'000), side(1, 1'000'000), side(2, simt::mostBlockDepth)};
        if (block.count() > maxBlockThreads)
            refuse(QString("%1 threads break CUDA's limit of %2 threads per block")
                       .arg(block.count())
                       .arg(maxBlockThreads));
        settings.block = {block.x, block.y};
        settings.as<KernelSettings>().blockDepth = block.z;
    };
    return {Editor::Slider,
            "X[xY[xZ]]",
            stops,
            parse,
            [](const Settings& settings) { return sidesText(blockOf(settings)); },
            [](const Settings& settings) { return static_cast<double>(blockOf(settings).count()); }};
}

} // namespace warpfield::workshop
