;; An index of MicroPython's interned names, its "qstrs". name-index.js adds it to the interpreter.
;;
;; Whenever MicroPython makes a string, or loads a name from a module, it asks whether that name is
;; known, and goes through all of its thousands to find out. This gives the same answer by hash.
;;
;; Names are numbered, and stand in a chain of pools that only ever grows. A pool holds, by offset:
;; 0 the pool before, 4 its first number and a flag, 12 its count, 16 and 20 the addresses of its
;; hashes and its lengths, and from 24 on the address of each name.

;; For each 16-bit hash: the number of the name that has it, 0 if none has, or -1 if several have.
(global $index (mut i32) (i32.const 0))
(global $indexed (mut i32) (i32.const 0))

(func $find_name (param $text i32) (param $length i32) (result i32) (local $number i32)
  (if (i32.gt_u (local.get $length) (i32.const 255)) ;; a name's length is one byte
    (then (return (i32.const 0))))
  (call $index_new_names)
  (local.set $number (i32.load (call $slot (call $hash (local.get $text) (local.get $length)))))
  (if (i32.or (i32.eqz (local.get $length)) (i32.lt_s (local.get $number) (i32.const 0)))
    (then (return (call $search_pools (local.get $text) (local.get $length)))))
  (if (i32.eqz (local.get $number))
    (then (return (i32.const 0))))
  (select (local.get $number) (i32.const 0)
    (call $spells (local.get $number) (local.get $text) (local.get $length))))

(func $index_new_names (local $pool i32) (local $total i32) (local $place i32) (local $slot i32)
  (if (i32.eqz (global.get $index))
    (then
      (global.set $index (call $malloc (i32.const 0x40000)))
      (memory.fill (global.get $index) (i32.const 0) (i32.const 0x40000))))
  (local.set $pool (i32.load (global.get $last_pool)))
  (local.set $total (i32.add (call $first (local.get $pool)) (i32.load offset=12 (local.get $pool))))
  (loop $next
    (if (i32.lt_u (global.get $indexed) (local.get $total))
      (then
        (local.set $pool (call $pool_of (global.get $indexed)))
        (local.set $place (i32.sub (global.get $indexed) (call $first (local.get $pool))))
        (local.set $slot (call $slot (i32.load16_u
          (i32.add (i32.load offset=16 (local.get $pool)) (i32.mul (local.get $place) (i32.const 2))))))
        (i32.store (local.get $slot)
          (select (i32.const -1) (global.get $indexed) (i32.load (local.get $slot))))
        (global.set $indexed (i32.add (global.get $indexed) (i32.const 1)))
        (br $next)))))

;; Whether the name of this number is this text, which is not empty.
(func $spells (param $number i32) (param $text i32) (param $length i32) (result i32)
  (local $pool i32) (local $place i32) (local $name i32)
  (local.set $pool (call $pool_of (local.get $number)))
  (local.set $place (i32.sub (local.get $number) (call $first (local.get $pool))))
  (if (i32.ne (local.get $length)
        (i32.load8_u (i32.add (i32.load offset=20 (local.get $pool)) (local.get $place))))
    (then (return (i32.const 0))))
  (local.set $name
    (i32.load offset=24 (i32.add (local.get $pool) (i32.mul (local.get $place) (i32.const 4)))))
  (loop $back
    (local.set $length (i32.sub (local.get $length) (i32.const 1)))
    (if (i32.ne (i32.load8_u (i32.add (local.get $name) (local.get $length)))
                (i32.load8_u (i32.add (local.get $text) (local.get $length))))
      (then (return (i32.const 0))))
    (br_if $back (local.get $length)))
  (i32.const 1))

;; MicroPython's own: djb2, cut to 16 bits, and never 0.
(func $hash (param $text i32) (param $length i32) (result i32) (local $hash i32) (local $end i32)
  (local.set $hash (i32.const 5381))
  (local.set $end (i32.add (local.get $text) (local.get $length)))
  (loop $next
    (if (i32.lt_u (local.get $text) (local.get $end))
      (then
        (local.set $hash
          (i32.xor (i32.mul (local.get $hash) (i32.const 33)) (i32.load8_u (local.get $text))))
        (local.set $text (i32.add (local.get $text) (i32.const 1)))
        (br $next))))
  (local.set $hash (i32.and (local.get $hash) (i32.const 0xffff)))
  (select (local.get $hash) (i32.const 1) (local.get $hash)))

(func $slot (param $hash i32) (result i32)
  (i32.add (global.get $index) (i32.mul (local.get $hash) (i32.const 4))))

(func $pool_of (param $number i32) (result i32) (local $pool i32)
  (local.set $pool (i32.load (global.get $last_pool)))
  (loop $back
    (if (i32.lt_u (local.get $number) (call $first (local.get $pool)))
      (then
        (local.set $pool (i32.load (local.get $pool)))
        (br $back))))
  (local.get $pool))

(func $first (param $pool i32) (result i32)
  (i32.and (i32.load offset=4 (local.get $pool)) (i32.const 0x7fffffff)))
