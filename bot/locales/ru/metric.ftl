metric =
    .metres = 📏 { $typed } м { $sign } { $used } фт
    .litres = 🪣 { $typed } л { $sign } { $used } галл.
