#lang racket/base
;; Runs solution.rkt on the file `cases`, as signature.json describes it.
(require json racket/class racket/list racket/string racket/vector "nodes.rkt")

(json-null 'null)

;; Racket's lists cannot change, so the arrays of an argument that changes in place are vectors.
(define (decode value type [mutable? #f])
  (define items (if (eq? value 'null) '() value))
  (cond
    [(pair? type)
     (define decoded (for/list ([item (in-list items)]) (decode item (car type) mutable?)))
     (if mutable? (list->vector decoded) decoded)]
    [else
     (case type
       [("double") (exact->inexact value)]
       [("character") (string-ref value 0)]
       [("ListNode") (foldr list-node #f items)]
       [("TreeNode") (values->tree items)]
       [else value])]))

(define (values->tree items)
  (define nodes (for/list ([item (in-list items)]) (and (not (eq? item 'null)) (make-tree-node item))))
  (define waiting nodes)
  (define (next!) (and (pair? waiting) (begin0 (car waiting) (set! waiting (cdr waiting)))))
  (begin0 (next!)
          (for ([node (in-list nodes)] #:when node)
            (set-tree-node-left! node (next!))
            (set-tree-node-right! node (next!)))))

(define (tree->values root)
  (let next-level ([nodes (list root)] [found '()])
    (if (null? nodes)
        (reverse (dropf found (λ (item) (eq? item 'null))))
        (next-level (append-map (λ (node) (if node (list (tree-node-left node) (tree-node-right node)) '()))
                                nodes)
                    (foldl (λ (node found) (cons (if node (tree-node-val node) 'null) found)) found nodes)))))

(define (encode value type)
  (define (encode-item item) (encode item (if (pair? type) (car type) "any")))
  (cond
    [(equal? type "void") 'null]
    [(equal? type "ListNode")
     (let loop ([node value]) (if node (cons (list-node-val node) (loop (list-node-next node))) '()))]
    [(equal? type "TreeNode") (tree->values value)]
    [(list? value) (map encode-item value)]
    [(vector? value) (map encode-item (vector->list value))]
    [(char? value) (string value)]
    [(exact-integer? value) value]
    [(real? value) (if (rational? value) (exact->inexact value) 'null)]
    [else value]))

(define (call-function entry function read-value)
  (define types (hash-ref function 'params))
  (define in-place (hash-ref function 'in_place))
  (define args (for/list ([type types] [at (in-naturals)]) (decode (read-value) type (eqv? at in-place))))
  (define result (apply entry args))
  (cond
    [(eq? in-place 'null) (encode result (hash-ref function 'returns))]
    [else
     (define changed (list-ref args in-place))
     (encode (if (hash-ref function 'sized) (vector-take changed result) changed) (list-ref types in-place))]))

(define (call-design entry% design read-value)
  (define (decode-all items signature) (map decode items (hash-ref signature 'params)))
  (define methods
    (for/hash ([method (hash-ref design 'methods)])
      (define name (string->symbol (string-replace (hash-ref method 'snake) "_" "-")))
      (values (hash-ref method 'name) (hash-set method 'symbol name))))
  (define names (read-value))
  (define arguments (read-value))
  (define object (apply make-object entry% (decode-all (car arguments) design)))
  (cons 'null
        (for/list ([name (in-list (cdr names))] [items (in-list (cdr arguments))])
          (define method (hash-ref methods name))
          (encode (apply dynamic-send object (hash-ref method 'symbol) (decode-all items method))
                  (hash-ref method 'returns)))))

(module+ main
  (define signature (call-with-input-file "signature.json" read-json))
  (define call (if (list? (hash-ref signature 'methods)) call-design call-function))
  (define source (path->complete-path "solution.rkt"))
  (when (vector-member "build" (current-command-line-arguments))
    (with-handlers ([exn:fail? (λ (error) (eprintf "~a\n" (exn-message error)) (exit 1))])
      (module-declared? source #t)) ; which compiles it, and runs none of its body
    (eprintf "hardeval: built in ~a ms\n" (current-process-milliseconds)))
  (define entry (dynamic-require source 'hardeval-entry))
  (define cases (open-input-file "cases"))
  (define answers (open-output-file "answers" #:exists 'append))
  (for ([_ (in-range (read-json cases))])
    (define line (jsexpr->bytes (call entry signature (λ () (read-json cases)))))
    (flush-output)
    (write-bytes (bytes-append line #"\n") answers)
    (flush-output answers)))
