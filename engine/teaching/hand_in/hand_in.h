// What a hand-in holds, as its file hand-in.json lists it. Each part is a folder with a page of its own.
#pragma once

#include "engine/teaching/hand_in/page.h"

#include <QDir>
#include <QJsonObject>

#include <functional>

namespace warpfield {

/// The version that is written, and the newest that is read. A folder that names none has version 1.
inline constexpr int handInFormat = 2;
inline constexpr auto coverFile = "hand-in.html";
inline constexpr int longestAnswer = 20'000;

struct HandIn {
    struct Part {
        QString name; ///< Of its folder. Empty for the part that lies in the hand-in's own.
        QString kind; ///< "run", "sweep", "race" or "plot".
        QString title;
        /// Why it did not do its task when it was kept. It reminds the student, and no marker reads it.
        QString shortfall{};
    };
    struct Prediction {
        QString lesson;
        QString question;
        QString choice;

        bool operator==(const Prediction&) const = default;
    };
    struct Answer {
        QString name; ///< Of its task.
        QString question;
        QString text;
    };

    QString student{};
    QString assignment{}; ///< Its title.
    QString version{};    ///< Of the release that last changed it.
    std::vector<Part> parts{};
    std::vector<Prediction> predictions{};
    std::vector<Answer> answers{};

    // Null if there is none. Capitals make no difference.
    [[nodiscard]] const Part* part(const QString& name) const;
    [[nodiscard]] const Answer* answer(const QString& name) const;

    // Each of these refuses what passes a limit.
    void sign(const QString& name);
    /// In the place of a part of the same name.
    void keep(const Part& part);
    /// Likewise. An empty text takes the answer back.
    void keep(const Answer& answer);
    /// A second thought does not replace the first.
    void keep(const Prediction& prediction);

    /// Whether there is more to it than the page of a single part shows.
    [[nodiscard]] bool needsCover() const;
    [[nodiscard]] Page cover() const;
};

/// Refuses a list that is damaged or of a newer format. A folder of release 1 has one part, and one that is
/// not there has none.
HandIn readHandIn(const QDir& folder);

/// Makes the folder if need be, and writes the list and the cover. Other processes wait meanwhile.
HandIn editHandIn(const QDir& folder, const std::function<void(HandIn&)>& edit);

/// Deletes the part's folder too.
HandIn removePart(const QDir& folder, const QString& name);

/// Refuses a file that holds no JSON object, or one of a newer format.
QJsonObject readHandInJson(const QString& path);

} // namespace warpfield
