"""What the opponents are called, and what they do, by level."""

from tenohira.ui.language import tr


def opponent_names() -> tuple[str, ...]:
    return (
        tr("Two people", "ふたりで"),
        tr("Random", "でたらめ"),
        tr("Reach", "リーチ"),
        tr("Scoring", "計算"),
        tr("Unbeatable", "無敵"),
    )
