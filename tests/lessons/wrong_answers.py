"""Ordinary wrong answers to the two coding lessons, each with words of the advice that it gets.

An answer is a right program, as a student would lay it out, with pieces of it replaced.
"""

ENTROPY = """def compute_entropy(y):
    if len(y) == 0:
        return 0
    p = np.sum(y) / len(y)
    if p == 0 or p == 1:
        return 0
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)

compute_entropy(y_train)"""
SPLIT = """def split_dataset(X, node_indices, feature):
    left, right = [], []
    for i in node_indices:
        if X[i, feature] == 1:
            left.append(i)
        else:
            right.append(i)
    return left, right

feature = 0
left, right = split_dataset(X_train, list(range(10)), feature)"""
MASKS = """def split_dataset(X, node_indices, feature):
    rows = np.array(node_indices)
    column = X[rows, feature]
    return rows[column == 1], rows[column == 0]"""
GAIN = """def compute_information_gain(X, y, node_indices, feature):
    left, right = split_dataset(X, node_indices, feature)
    h = compute_entropy(y[node_indices])
    h_left = compute_entropy(y[left])
    h_right = compute_entropy(y[right])
    w_left = len(left) / len(node_indices)
    w_right = len(right) / len(node_indices)
    return h - (w_left * h_left + w_right * h_right)

print(compute_information_gain(X_train, y_train, list(range(10)), 0))"""
BEST = """def get_best_split(X, y, node_indices):
    best_feature = -1
    best_gain = 1e-12
    for f in range(X.shape[1]):
        gain = compute_information_gain(X, y, node_indices, f)
        if gain > best_gain:
            best_gain = gain
            best_feature = f
    return best_feature

get_best_split(X_train, y_train, list(range(10)))"""
ARGMAX = """def get_best_split(X, y, node_indices):
    gains = [compute_information_gain(X, y, node_indices, f) for f in range(X.shape[1])]
    if max(gains) <= 1e-12:
        return -1
    return np.argmax(gains)"""
CUT = """def best_threshold(x, y):
    values = np.unique(x)
    best, best_gain = None, -1
    for i in range(len(values) - 1):
        t = (values[i] + values[i + 1]) / 2
        left, right = y[x <= t], y[x > t]
        rest = (len(left) * compute_entropy(left) + len(right) * compute_entropy(right)) / len(y)
        gain = compute_entropy(y) - rest
        if gain > best_gain:
            best, best_gain = t, gain
    return best

best_threshold(widths, y_train)"""
FORMULA = "-p * np.log2(p) - (1 - p) * np.log2(1 - p)"
GUARDS = ("    if p == 0 or p == 1:\n        return 0\n", "", "len(y) == 0", "False")
SIDES = "rows[column == 1], rows[column == 0]"
WEIGHTED = "(w_left * h_left + w_right * h_right)"

# The program, then each piece and what replaces it, and last the words.
WRONG_ANSWERS = {
    "score-a-split:entropy": [
        (ENTROPY, "log2", "log10", "base 10"),
        (ENTROPY, "log2", "log10", *GUARDS, "base 10"),
        (ENTROPY, "log2(1 - p)", "log(1 - p)", "another function"),
        (ENTROPY, "(1 - p) *", "1 - p *", "Brackets are missing"),
        (ENTROPY, "(1 - p) *", "1 - p *", *GUARDS, "Brackets are missing"),
        (ENTROPY, "- (1 - p)", "+ (1 - p)", "another operation"),
        (ENTROPY, "-p *", "p *", "opposite sign"),
        (ENTROPY, "log2(1 - p)", "log2(p)", "1 - p?"),
        (ENTROPY, FORMULA, "-p * np.log2(p)", "without its"),
        (ENTROPY, FORMULA, "-np.log2(p) - np.log2(1 - p)", "seems to lie"),
        (ENTROPY, FORMULA, "2 * p * (1 - p)", "seems to lie"),
        (ENTROPY, FORMULA, "p", "step on the way"),
        (ENTROPY, FORMULA, f"round({FORMULA}, 2)", "rounded"),
        (ENTROPY, FORMULA, f"int({FORMULA})", "lost their decimals"),
        (ENTROPY, FORMULA, f"({FORMULA}) / len(y)", "divided by len"),
        (ENTROPY, FORMULA, f"str({FORMULA})", "does not belong"),
        (ENTROPY, f"return {FORMULA}", f"print({FORMULA})", "only shows"),
        (ENTROPY, f"return {FORMULA}", f"h = {FORMULA}", "every path"),
        (ENTROPY, "np.sum(y)", "y.count(1)", "np.sum(a == value)"),
        (ENTROPY, "np.sum(y)", "len(y == 1)", "another function"),
        (ENTROPY, "np.sum(y) / len(y)", "np.sum(y)", "another function"),
        (ENTROPY, "np.sum(y) / len(y)", "y.mean", "Add ()"),
        (ENTROPY, "np.sum(y) / len(y)", "y / len(y)", "one number made"),
        (ENTROPY, "np.sum(y) / len(y)", "len(y) / np.sum(y)", "wrong order"),
        (ENTROPY, "np.sum(y) / len(y)", "np.mean(y_train)", "another variable"),
        (ENTROPY, "/ len(y)", "// len(y)", "drops the decimals"),
        (ENTROPY, "/ len(y)", "/ 10", "depend on the input"),
        (ENTROPY, "/ len(y)", "/ y.shape", "list or tuple of"),
        (ENTROPY, "p == 0 or p == 1", "p == 0 or 1", "whole comparison"),
        (ENTROPY, "p == 0 or p == 1", "p == 0 and p == 1", "pure node"),
        (ENTROPY, "p == 0 or p == 1", "p == 0", "nan or inf"),
        (ENTROPY, "1:\n        return 0", "1:\n        return 1", "another value"),
        (ENTROPY, "1:\n        return 0", "1:\n        return p", "another value"),
        (ENTROPY, "0:\n        return 0", "0:\n        return None", "another value"),
        (ENTROPY, "np.log2", "math.log2", "import math"),
        (ENTROPY, "np.log2(p)", "np.log(p, 2)", "another function"),
        (ENTROPY, "np.log2", "np.ln", "seems to lie"),
    ],
    "score-a-split:split": [
        (SPLIT, "in node_indices", "in range(len(node_indices))", "Loop over node_indices"),
        (SPLIT, "in node_indices", "in range(node_indices)", "Loop over node_indices"),
        (SPLIT, "in node_indices", "in X", "something else"),
        (SPLIT, "in node_indices", "in node_indices[1:]", "something else"),
        (SPLIT, "in node_indices", "in enumerate(node_indices)", "something else"),
        (SPLIT, "left, right = [], []", "left = right = []", "one list with two names"),
        (
            SPLIT,
            "    left, right = [], []\n",
            "",
            "def ",
            "left, right = [], []\ndef ",
            "Called twice",
        ),
        (SPLIT, "X[i, feature]", "X[feature, i]", "picks rows"),
        (SPLIT, "X[i, feature]", "X[feature][i]", "picks rows"),
        (SPLIT, "X[i, feature]", "X[i]", "whole rows"),
        (SPLIT, "X[i, feature]", "X[i, 0]", "fixed value"),
        (SPLIT, "X[i, feature]", "X_train[i, feature]", "another variable"),
        (SPLIT, "X[i, feature]", "y_train[i]", "seems to lie"),
        (SPLIT, "X[i, feature]", "feature", "seems to lie"),
        (SPLIT, "X[i, feature] == 1", "X[i, feature] == 'yes'", "another value"),
        (SPLIT, "X[i, feature] == 1", "X[i, feature] is 1", "Compare values"),
        (SPLIT, "== 1", "> 1", "another comparison"),
        (SPLIT, "append(i)", "append(X[i])", "Return the positions"),
        (SPLIT, "append(i)", "append(X[i, feature])", "position itself"),
        (SPLIT, "append(i)", "append([i])", "list or tuple of"),
        (SPLIT, "append(i)", "append(i + 1)", "too large by 1"),
        (SPLIT, "append(i)", "append[i]", "round ones"),
        (SPLIT, ".append(i)", " += i", ".append()"),
        (SPLIT, ".append(i)", " = [i]", "build on it"),
        (SPLIT, "left.append(i)", "left = left.append(i)", ".append()"),
        (SPLIT, "right.append", "left.append", "another variable"),
        (SPLIT, "        else:\n    ", "", "“else”"),
        (SPLIT, "        else:\n            right.append(i)\n", "", "whatever the input"),
        (SPLIT, "    return", "        return", "inside the loop"),
        (SPLIT, "return left, right", "return left", "step on the way"),
        (SPLIT, "return left, right", "return left + right", "seems to lie"),
        (SPLIT, "return left, right", "return len(left), len(right)", "how many items"),
        (SPLIT, "return left, right", "return set(left), set(right)", "does not belong"),
        (SPLIT, "return left, right", "print(left, right)", "only shows"),
        (MASKS, "np.array(node_indices)", "node_indices", "rows is a list"),
        (MASKS, SIDES, "np.where(column == 1), np.where(column == 0)", "np.where()"),
        (MASKS, SIDES, "np.where(X[:, feature] == 1), np.where(X[:, feature] == 0)", "np.where()"),
        (MASKS, SIDES, "column == 1, column == 0", "what rows holds"),
        (MASKS, "X[rows, feature]", "X[:, feature]", "mask has"),
        (MASKS, "X[rows, feature]", "X[rows][feature]", "mask has"),
    ],
    "score-a-split:gain": [
        (GAIN, "y[left]", "left", "y[right]", "right", "what y holds"),
        (
            GAIN,
            "y[left]",
            "left",
            "y[right]",
            "right",
            "y[node_indices]",
            "node_indices",
            "what y holds",
        ),
        (GAIN, "(y[", "(X[", "another variable"),
        (GAIN, "(y[", "(y_train[", "another variable"),
        (GAIN, "y[right]", "y[left]", "another variable"),
        (GAIN, WEIGHTED, WEIGHTED[1:-1], "Brackets are missing"),
        (GAIN, f"h - {WEIGHTED}", WEIGHTED, "step on the way"),
        (GAIN, f"h - {WEIGHTED}", f"{WEIGHTED} - h", "wrong sign"),
        (GAIN, "h - (", "h + (", "another operation"),
        (GAIN, "h - (", "1 - (", "fixed value"),
        (GAIN, WEIGHTED, "w_left * h_left", "never use it"),
        (GAIN, WEIGHTED, "(w_right * h_left + w_left * h_right)", "changed places"),
        (GAIN, WEIGHTED, WEIGHTED + " / 2", "does not belong"),
        (GAIN, " / len(node_indices)", "", "without its"),
        (GAIN, " / len(node_indices)", " // len(node_indices)", "drops the decimals"),
        (GAIN, "/ len(node_indices)", "/ node_indices", "from len()"),
        (GAIN, "/ len(node_indices)", "/ 10", "depend on the input"),
        (GAIN, "/ len(node_indices)", "/ len(left) + len(right)", "Brackets are missing"),
        (GAIN, "len(left) /", "left /", "len(right) /", "right /", "from len()"),
        (
            GAIN,
            "len(left) /",
            "sum(y[left]) /",
            "len(right) /",
            "sum(y[right]) /",
            "another function",
        ),
        (GAIN, "len(left) /", "left.size /", "belongs to arrays"),
        (GAIN, "len(right) /", "len(left) /", "another variable"),
        (GAIN, "split_dataset(X,", "split_dataset(X, y,", "one argument for each"),
        (GAIN, "node_indices, feature)\n", "feature, node_indices)\n", "wrong order"),
        (GAIN, "node_indices, feature)\n", "node_indices, 0)\n", "fixed value"),
        (GAIN, "compute_entropy", "entropy", "Did you mean"),
    ],
    "build-the-tree:best": [
        (BEST, "return best_feature", "return best_gain", "something else"),
        (BEST, "return best_feature", "return best_feature, best_gain", "first value"),
        (BEST, "return best_feature", "return f", "something else"),
        (BEST, "return best_feature", "return best_feature + 1", "too large by 1"),
        (BEST, "return best_feature", "return features[best_feature]", "something else"),
        (BEST, "    return", "        return", "inside the loop"),
        (BEST, "    return", "            return", "too early"),
        (BEST, "= -1", "= None", "another value"),
        (BEST, "= -1", "= 0", "You name a feature"),
        (BEST, "    best_feature = -1\n", "", "no value yet"),
        (BEST, "1e-12", "1e12", "another value"),
        (BEST, "1e-12", "0.01", "another value"),
        (BEST, "gain > best", "gain < best", "another comparison"),
        (BEST, "gain > best_gain", "gain > 1e-12", "fixed value"),
        (BEST, "            best_gain = gain\n", "", "must be updated"),
        (BEST, "best_gain = gain", "gain = best_gain", "on its left"),
        (BEST, "best_gain = gain", "best_gain == gain", "must be updated"),
        (BEST, "    best_feature = f", "best_feature = f", "not indented"),
        (BEST, "X.shape[1]", "X.shape[0]", "X.shape[1]"),
        (BEST, "X.shape[1]", "len(X)", "X.shape[1]"),
        (BEST, "X.shape[1]", "X.shape[1] - 1", "X.shape[1]"),
        (BEST, "X.shape[1]", "1, X.shape[1]", "X.shape[1]"),
        (BEST, "range(X.shape[1])", "X.shape[1]", "X.shape[1]"),
        (BEST, "range(X.shape[1])", "features", "X.shape[1]"),
        (BEST, "range(X.shape[1])", "node_indices", "X.shape[1]"),
        (BEST, "(X, y, node_indices, f)", "(X, y, f)", "one argument for each"),
        (BEST, "(X, y, node_indices, f)", "(X_train, y_train, node_indices, f)", "seems to lie"),
        (ARGMAX, "np.argmax", "max", "another function"),
        (ARGMAX, "np.argmax", "np.argmin", "another function"),
        (ARGMAX, "np.argmax(gains)", "gains", "expect one number"),
        (ARGMAX, "np.argmax(gains)", "gains.argmax()", "belongs to arrays"),
        (ARGMAX, "max(gains) <=", "gains <=", "one number made"),
        (ARGMAX, "max(gains) <=", "min(gains) <=", "another function"),
        (ARGMAX, "return -1", "return None", "another value"),
    ],
    "build-the-tree:threshold": [
        (CUT, "    values =", "    x = np.sort(x)\n    values =", "sorted on its own"),
        (CUT, "    values =", "    x.sort()\n    values =", "sorted on its own"),
        (
            CUT,
            "np.unique(x)",
            "np.sort(x)",
            "y[x <= t], y[x > t]",
            "y[:i + 1], y[i + 1:]",
            "sorted on its own",
        ),
        (CUT, "y[x <= t], y[x > t]", "y[values <= t], y[values > t]", "mask has"),
        (CUT, "y[x <= t], y[x > t]", "x[x <= t], x[x > t]", "another variable"),
        (CUT, "y[x <= t], y[x > t]", "np.where(x <= t)[0], np.where(x > t)[0]", "what y holds"),
        (CUT, "y[x <= t], y[x > t]", "y[np.where(x <= t)], np.where(x > t)", "what y holds"),
        (CUT, "y[x <= t], y[x > t]", "x <= t, x > t", "what y holds"),
        (CUT, "y[x > t]", "y[x < t]", "another comparison"),
        (CUT, "np.unique(x)", "x.sort()", "in place"),
        (CUT, "np.unique(x)", "set(x)", "np.unique()"),
        (CUT, "np.unique(x)", "list(set(x))", "np.unique()"),
        (CUT, "np.unique(x)", "np.unique(y)", "another variable"),
        (CUT, "len(values) - 1", "len(values)", "ends one turn"),
        (CUT, "len(values) - 1", "len(values) - 2", "ends one turn"),
        (CUT, "len(values) - 1", "len(x) - 1", "another variable"),
        (CUT, "len(values) - 1", "1, len(values) - 1", "starts one turn"),
        (
            CUT,
            "(values[i] + values[i + 1]) / 2",
            "values[i] + values[i + 1] / 2",
            "Brackets are missing",
        ),
        (
            CUT,
            "(values[i] + values[i + 1]) / 2",
            "(values[i + 1] - values[i]) / 2",
            "another operation",
        ),
        (CUT, "(values[i] + values[i + 1]) / 2", "values[i] + 0.5", "right two values"),
        (CUT, "]) / 2", "]) // 2", "drops the decimals"),
        (CUT, "]) / 2", "])", "twice what"),
        (CUT, "return best", "return best_gain", "something else"),
        (CUT, "return best", "return t", "something else"),
        (CUT, "return best", "return best, best_gain", "first value"),
        (CUT, "return best", "return np.mean(x)", "mean(x)"),
        (CUT, "return best", "return np.median(x)", "median(x)"),
        (CUT, "= t, gain", "= i, gain", "another variable"),
        (CUT, "best, best_gain = t, gain", "best = t", "must be updated"),
        (CUT, "compute_entropy(y) - rest", "rest", "opposite sign"),
        (CUT, "gain > best_gain", "gain < best_gain", "another comparison"),
        (CUT, "gain > best_gain", "gain < best_gain", "None, -1", "None, 9", "does not belong"),
        (
            CUT,
            "compute_entropy(y) - rest",
            "compute_information_gain(x, y, range(len(y)), t)",
            "arose inside",
        ),
    ],
}


def written(program, *pieces):
    for old, new in zip(pieces[::2], pieces[1::2]):
        assert old in program, old
        program = program.replace(old, new)
    return program
