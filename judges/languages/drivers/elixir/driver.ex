defmodule Hardeval.Driver do
  @moduledoc "The ways to start the VM: to compile solution.ex, to run it on `cases`, both, or as a program."
  alias Hardeval.Json

  # Elixir runs a file's top level as it compiles it. That is put off until the run, in this module.
  @top_level Hardeval.TopLevel
  @definitions [:defmodule, :defprotocol, :defimpl]
  @directives [:alias, :import, :require, :use]

  def compile do
    main(fn -> for {module, code} <- build(), do: File.write!("#{module}.beam", code) end)
  end

  def program do
    main(fn ->
      if Code.ensure_loaded?(@top_level), do: apply(@top_level, :run, []), else: apply(Main, :main, [])
    end)
  end

  def cases, do: main(&answer_cases/0)

  def compile_and_cases do
    {:ok, _} = Application.ensure_all_started(:elixir)
    {processes, terms} = {Process.list(), :persistent_term.get()}
    finish(&build/0)
    # What a module's body has left in this VM must not reach the run.
    left = Enum.any?(Process.list() -- processes, &Process.alive?/1) or :persistent_term.get() -- terms != []
    if left, do: System.halt(0)
    IO.puts(:stderr, "hardeval: built in #{elem(:erlang.statistics(:runtime), 0)} ms")
    cases()
  end

  defp build do
    Code.compiler_options(ignore_module_conflict: true, docs: false, debug_info: false)

    forms =
      case Code.string_to_quoted!(File.read!("solution.ex"), file: "solution.ex") do
        {:__block__, _, forms} -> forms
        form -> [form]
      end

    {declarations, statements} =
      Enum.split_with(forms, &match?({name, _, _} when name in @definitions or name in @directives, &1))

    deferred = quote do: defmodule(unquote(@top_level), do: def(run, do: (unquote_splicing(statements))))
    forms = if statements == [], do: declarations, else: declarations ++ [deferred]
    Code.compile_quoted({:__block__, [], forms}, "solution.ex")
  end

  defp answer_cases do
    {signature, _} = Json.read(File.read!("signature.json"))
    {count, text} = Json.read(File.read!("cases"))
    answers = File.open!("answers", [:append, :raw])
    lines = if signature["methods"], do: [:names, :arguments], else: signature["params"]

    Enum.reduce(1..count//1, text, fn _, text ->
      {values, text} = Enum.map_reduce(lines, text, fn _, text -> Json.read(text) end)
      :ok = :file.write(answers, [Json.write(answer(signature, values)), ?\n])
      text
    end)
  end

  defp main(work) do
    finish(work)
    System.halt(0)
  end

  # In a process of its own, so that the exit of a linked process is reported as any error is.
  defp finish(work) do
    {:ok, _} = Application.ensure_all_started(:elixir)
    {_, monitor} = spawn_monitor(fn -> exit({:shutdown, attempt(work)}) end)

    receive do
      {:DOWN, ^monitor, _, _, {:shutdown, :finished}} -> :ok
      {:DOWN, ^monitor, _, _, {:shutdown, {:failed, message}}} -> fail(message)
      {:DOWN, ^monitor, _, _, reason} -> fail(Exception.format_exit(reason))
    end
  end

  defp attempt(work) do
    work.()
    :finished
  catch
    kind, reason -> {:failed, Exception.format(kind, reason, __STACKTRACE__)}
  end

  defp fail(message) do
    IO.puts(:stderr, message)
    System.halt(1)
  end

  # Nothing changes in place in Elixir, so such a function returns what the argument would become.
  defp answer(%{"methods" => nil, "in_place" => at} = function, values) do
    type = if at, do: Enum.at(function["params"], at), else: function["returns"]
    encode(call(Solution, function["snake"], function, values), type)
  end

  defp answer(design, [[_ | names], [first | arguments]]) do
    module = Module.concat([Macro.camelize(design["name"])])
    methods = Map.new(design["methods"], &{&1["name"], &1})
    call(module, "init_", design, first)

    results =
      Enum.zip_with(names, arguments, fn name, values ->
        method = Map.fetch!(methods, name)
        encode(call(module, method["snake"], method, values), method["returns"])
      end)

    [nil | results]
  end

  defp call(module, name, signature, values),
    do: apply(module, String.to_atom(name), Enum.zip_with(values, signature["params"], &decode/2))

  defp decode(nil, _), do: nil
  defp decode(items, [type]), do: Enum.map(items, &decode(&1, type))
  defp decode(number, "double"), do: number / 1
  defp decode(<<letter::utf8>>, "character"), do: letter
  defp decode(values, "ListNode"), do: List.foldr(values, nil, &%ListNode{val: &1, next: &2})
  defp decode(values, "TreeNode"), do: List.first(level(values, 1))
  defp decode(value, _), do: value

  # The subtrees on the level of `width` places that `values` begins with.
  defp level([], _), do: []
  defp level(_, 0), do: []

  defp level(values, width) do
    {here, below} = Enum.split(values, width)
    adopt(here, level(below, 2 * Enum.count(here, & &1)))
  end

  defp adopt([], _), do: []
  defp adopt([nil | values], children), do: [nil | adopt(values, children)]

  defp adopt([val | values], children) do
    {own, others} = Enum.split(children, 2)
    [%TreeNode{val: val, left: Enum.at(own, 0), right: Enum.at(own, 1)} | adopt(values, others)]
  end

  defp encode(_, "void"), do: nil
  defp encode(items, [type]) when is_list(items), do: Enum.map(items, &encode(&1, type))
  defp encode(letter, "character") when is_integer(letter), do: <<letter::utf8>>
  defp encode(nil, "ListNode"), do: []
  defp encode(node, "ListNode"), do: [node.val | encode(node.next, "ListNode")]
  defp encode(root, "TreeNode"), do: level_order([root], [])
  defp encode(value, _), do: value

  defp level_order([], found), do: found |> Enum.drop_while(&is_nil/1) |> Enum.reverse()

  defp level_order(nodes, found) do
    children = for node <- nodes, node, child <- [node.left, node.right], do: child
    level_order(children, Enum.reduce(nodes, found, &[&1 && &1.val | &2]))
  end
end
